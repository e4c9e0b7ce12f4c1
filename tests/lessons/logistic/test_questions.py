import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

import regcore as rc
from lessons.kit import Text
from lessons.logistic import LESSON
from lessons.logistic.experiment import Settings, stocks
from lessons.logistic.questions import gradient_bug
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def slope_of_the_loss_at_zero(task):
    dots = task.plot(Text("logistic")).marks[0]
    intercept = brentq(lambda b0: np.mean(dots.y - expit(b0)), -9, 9)

    def loss(slope):
        scores = intercept + slope * dots.x
        return np.mean(np.logaddexp(0, scores) - dots.y * scores)

    return abs(loss(1e-5) - loss(-1e-5)) / 2e-5


def best_intercept(task):
    return brentq(lambda b0: task.given["n"] * expit(b0) - task.given["beat"], -9, 9)


def test_generated_answers():
    oracles = {
        "sklearn_c": lambda task: 1 / (task.given["n"] * task.given["lam"]),
        "null_intercept": best_intercept,
        "lam_max_from_plot": slope_of_the_loss_at_zero,
        "doubled_rows": lambda task: task.given["c"] / task.given["copies"],
    }
    confirm_questions(LESSON, oracles)


def test_only_freeing_the_intercept_mends_the_step():
    code, (X, y) = draw(gradient_bug, 0).code, stocks(Settings())
    best = rc.fit(X, y, rc.Lasso(), 100, loss="logistic").intercept

    def works(old, new):
        assert old in code
        names = {"np": np, "soft_threshold": rc.soft_threshold, "X": X, "y": 1.0 * y, "n": len(y)}
        names |= {"b": np.zeros(2), "b0": 0.0, "step": 0.5, "lam": 100}
        for _ in range(200):
            exec(code.replace(old, new), names)
        return abs(names["b0"] - best) < 1e-6

    verdicts = {
        "`b0` must not be thresholded": works("mean(), step * lam)", "mean(), 0)"),
        "The residual has the wrong sign": works("y - 1 /", "-y + 1 /"),
        "The threshold must be `lam` alone": works("step * lam", "lam"),
        "Nothing: a huge λ means even odds": works("", ""),
    }
    confirm_choice(LESSON, "gradient_bug", verdicts)
