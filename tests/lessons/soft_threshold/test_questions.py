import numpy as np
import pytest
from scipy.optimize import brentq

import regcore as rc
from lessons.kit import Text
from lessons.recall.tasks import draw
from lessons.soft_threshold import LESSON
from lessons.soft_threshold.questions import threshold_bug
from tests.lessons.oracles import confirm_questions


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


def test_the_bug_loses_negative_coefficients_and_its_fix_finds_them():
    code, x = draw(threshold_bug, 0).code, np.array([2.0, -2.0])

    def beta(source):
        names = {"np": np, "x": x, "y": -x, "lam": 1}
        exec(source, names)
        return names["beta"]

    right = rc.fit(x[:, None], -x, rc.Lasso(), 1).coef[0]
    assert beta(code) == 0 != right
    assert beta(code.replace("c - lam", "abs(c) - lam")) == pytest.approx(right)
