from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.fused_lasso import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def penalty(task):
    coef = [int(b) for b in task.given["coef"].split(",")]
    steps = sum(abs(b - a) for a, b in pairwise(coef))
    return task.given["lam1"] * sum(map(abs, coef)) + task.given["lam2"] * steps


def first_level(task):
    n, m, high, lam = (task.given[name] for name in ("n", "m", "high", "lam"))
    return minimize_scalar(lambda b: m * (high - b) ** 2 / (2 * n) + lam * b).x


def largest_running_sum(task):
    y = task.plot(Text("fused_lasso")).marks[0].y
    return np.abs(np.cumsum(y - y.mean())).max() / len(y)


def strength_that_holds_the_rescaled_fit(task):
    X, y = np.eye(2), np.array([10.0, 0])
    coef = task.given["scale"] * rc.FusedLasso().prox(y, 2 * task.given["lam"])
    X, y = np.tile(X, (task.given["copies"], 1)), np.tile(y, task.given["copies"])
    return X[:, 0] @ (task.given["scale"] * y - X @ coef) / len(y)


def test_generated_answers():
    oracles = {
        "penalty_value": penalty,
        "first_level": first_level,
        "flat_from_plot": largest_running_sum,
        "duplicate_rows": strength_that_holds_the_rescaled_fit,
    }
    confirm_questions(LESSON, oracles)
