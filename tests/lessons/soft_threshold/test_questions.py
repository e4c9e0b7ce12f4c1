import numpy as np
from scipy.optimize import brentq

import regcore as rc
from lessons.kit import Text
from lessons.recall.tasks import draw
from lessons.soft_threshold import LESSON
from lessons.soft_threshold.experiment import RS, two_columns
from lessons.soft_threshold.questions import threshold_bug
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def searched(c, s, lam, a=1):
    """Bisect the slope of the objective, with no threshold formula."""
    return brentq(lambda b: s * b - c + lam * (a * np.sign(b) + (1 - a) * b), -20, 21, xtol=1e-12)


def case(task):
    c, lam = task.given["product"] / task.given["n"], task.given["lam"]
    beta = np.linspace(-2, 2, 81)
    best = np.argmin(beta**2 / 2 - c * beta + lam * abs(beta))
    return ("negative", "zero", "positive")[np.sign(best - 40) + 1]


def rescaled(task):
    x = np.array([1, -1])
    y, larger = task.given["c"] * x, task.given["k"] * x
    return searched(larger @ y / 2, larger @ larger / 2, task.given["lam"])


def run_over_rise(task):
    line, dot, _ = task.plot(Text("soft_threshold")).marks
    return (dot.x - line.x[2]) / dot.y


def test_generated_answers():
    oracles = {
        "lasso_value": lambda task: searched(**task.given),
        "which_case": case,
        "rescaled_column": rescaled,
        "elastic_value": lambda task: searched(s=1, **task.given),
        "s_from_plot": run_over_rise,
    }
    confirm_questions(LESSON, oracles)


def test_only_one_fix_mends_the_bug():
    code, x = draw(threshold_bug, 0).code, np.array([2.0, -2.0])

    def mends(old, new):
        found = []
        for y in (x, -x):
            names = {"np": np, "x": x, "y": y, "lam": 1}
            exec(code.replace(old, new), names)
            found.append(np.isclose(names["beta"], rc.fit(x[:, None], y, rc.Lasso(), 1).coef[0]))
        return all(found)

    assert not mends("", "")
    verdicts = {
        "`c - lam` must be `abs(c) - lam`": mends("c - lam", "abs(c) - lam"),
        "`c - lam` must be `c / s - lam`": mends("c - lam", "c / s - lam"),
        "`lam` must be multiplied by `len(y)`": mends("- lam", "- lam * len(y)"),
        "`np.sign(c)` must be left out": mends("np.sign(c) * ", ""),
    }
    confirm_choice(LESSON, "threshold_bug", verdicts)


def test_when_thresholding_once_is_enough():
    pair = two_columns()
    solves = (pair.miss == 0).all(axis=1)
    verdicts = {
        "Only orthogonal columns guarantee that it does": np.array_equal(solves, RS == 0),
        "Yes, because the columns are standardised": solves.all(),
        "It always finds the right zeros, if not the values": np.array_equal(
            pair.once == 0, pair.lasso == 0
        ),
        "No, not even if the columns are orthogonal": not solves[RS == 0].any(),
    }
    confirm_choice(LESSON, "threshold_once", verdicts)
