import numpy as np
from scipy.optimize import minimize_scalar

from lessons.coordinate_descent import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions
from tests.lessons.reading import numbers_in

T = Text("coordinate_descent")


def lowest(s, c, lam):
    return minimize_scalar(lambda b: s * b**2 / 2 - c * b + lam * abs(b), tol=1e-11).x


def second(r, lam, c1, c2):
    return lowest(1, c2 - r * lowest(1, c1, lam), lam)


def correlation_from_labels(task):
    (before, rise), (after, _) = (numbers_in(mark.text) for mark in task.plot(T).marks[2:])
    return np.divide(before - after, rise)


def test_generated_answers():
    oracles = {
        "one_update": lambda task: lowest(**task.given),
        "second_update": lambda task: second(**task.given),
        "rescaled_column": lambda task: lowest(
            task.given["k"] ** 2, task.given["k"] * task.given["c"], task.given["lam"]
        ),
        "read_the_zigzag": correlation_from_labels,
    }
    confirm_questions(LESSON, oracles)
