import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from lessons.kit import Text
from lessons.logistic import LESSON
from tests.lessons.oracles import confirm_questions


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
