import numpy as np

from lessons.kit import Text
from lessons.why_regularize import LESSON
from tests.lessons.oracles import confirm_questions


def gram(task):
    return np.array([[1, task.given["r"]], [task.given["r"], 1]])


def objective(task):
    g = task.given
    return g["sse"] / 2 / g["n"] + g["lam"] * (g["b1"] ** 2 + g["b2"] ** 2) / 2


def standard_error(task):
    return task.given["sigma"] * np.sqrt(np.linalg.inv(task.given["n"] * gram(task))[0, 0])


def error_from_bars(task):
    bias, variance, noise = task.plot(Text("why_regularize")).marks[0].y1
    signs = np.array([-1, 1])
    return np.mean((bias + np.sqrt(variance) * signs[:, None] - np.sqrt(noise) * signs) ** 2)


def test_generated_answers():
    oracles = {
        "condition_number": lambda task: np.linalg.cond(gram(task)),
        "objective": objective,
        "standard_error": standard_error,
        "read_bars": error_from_bars,
    }
    confirm_questions(LESSON, oracles)
