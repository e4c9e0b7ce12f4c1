import numpy as np
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.kit import Text
from lessons.proximal import LESSON
from lessons.proximal.questions import threshold_bug
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def one_iteration(task):
    beta, gradient, step, lam = (task.given[k] for k in ("beta", "gradient", "step", "lam"))
    return minimize_scalar(lambda b: gradient * b + (b - beta) ** 2 / (2 * step) + lam * abs(b)).x


def guarantee(task):
    product = task.given["step"] * task.given["L"]
    return "both" if product <= 1 else "ista" if product < 2 else "neither"


def name_the_prox(task):
    out = task.plot(Text("proximal")).marks[1].y1
    return "ridge" if np.all(out) else "lasso" if out.min() < 0 else "non_negative"


def test_generated_answers():
    oracles = {
        "one_iteration": one_iteration,
        "guarantee": guarantee,
        "rescaled": lambda task: 1 / (task.given["L"] * task.given["scale"] ** 2),
        "name_the_prox": name_the_prox,
    }
    confirm_questions(LESSON, oracles)


def test_only_one_fix_mends_the_loop():
    rng, code = np.random.default_rng(0), draw(threshold_bug, 0).code
    X = rng.normal(size=(50, 4))
    X *= np.sqrt(10 / rc.lipschitz(X))
    y = X @ [2, -1, 0, 0] + rng.normal(size=50)
    best = rc.fit(X, y, rc.Lasso(), 0.3, intercept=False).coef

    def mends(old, new):
        assert old in code
        names = {"np": np, "X": X, "y": y, "lam": 0.3, "step": 0.1, "beta": np.zeros(4)}
        with np.errstate(all="ignore"):
            exec(code.replace(old, new), names)
        return np.allclose(names["beta"], best, atol=1e-6)

    confirm_choice(
        LESSON,
        "threshold_bug",
        {
            "The threshold must be `step * lam`": mends("- lam", "- step * lam"),
            "The `+` before `step` must be a `-`": mends("+ step", "- step"),
            "The division by `len(y)` must go": mends(" / len(y)", ""),
        },
    )
