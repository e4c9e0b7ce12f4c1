import numpy as np
from scipy.optimize import brentq

from lessons.conventions import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def slope(lam, size=1):
    """Our ridge, for one column of ±size that predicts y = ±1."""
    return size / (size**2 + lam)


def ridge_alpha(task):
    n, lam = task.given["n"], task.given["lam"]
    return brentq(lambda alpha: n / (n + alpha) - slope(lam), 0, 1e4)


def glmnet_lambda(task):
    sd, lam = task.given["sd"], task.given["lam"]
    # glmnet divides y and lambda by sd, fits, and scales the slope back.
    return brentq(lambda value: sd * slope(value / sd) - sd * slope(lam), 0, 1e4)


def new_unit(task):
    k, lam = task.given["k"], task.given["lam"]
    return brentq(lambda new: k * slope(new, k) - slope(lam), 0, 1e4)


def rows_from_path(task):
    line = task.plot(Text("conventions")).marks[-1]
    return np.interp(-0.5, -line.y, line.x)


def test_generated_answers():
    oracles = (ridge_alpha, glmnet_lambda, new_unit, rows_from_path)
    confirm_questions(LESSON, {oracle.__name__: oracle for oracle in oracles})
