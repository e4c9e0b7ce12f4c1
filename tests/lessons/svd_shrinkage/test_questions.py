import numpy as np
from scipy.optimize import brentq

from lessons.kit import Text
from lessons.svd_shrinkage import LESSON
from tests.lessons.oracles import confirm_questions
from tests.lessons.reading import numbers_in


def ridge_system(task, *names):
    gram = np.diag([task.given[name] ** 2 for name in names])
    return gram, gram + task.given["n"] * task.given["lam"] * np.eye(len(names))


def hat_trace(task, *names):
    gram, system = ridge_system(task, *names)
    return np.trace(np.linalg.solve(system, gram))


def lam_from_first_bar(task):
    panel = task.plot(Text("svd_shrinkage"))
    (d,), height = numbers_in(panel.x.ticks[0]), panel.marks[0].y1[0]
    return brentq(lambda lam: d**2 / (d**2 + task.given["n"] * lam) - height, 0, 100)


def test_generated_answers():
    oracles = {
        "share_kept": lambda task: hat_trace(task, "d"),
        "degrees_of_freedom": lambda task: hat_trace(task, "d1", "d2", "d3"),
        "condition_after": lambda task: np.linalg.cond(ridge_system(task, "large", "small")[1]),
        "lam_from_bars": lam_from_first_bar,
    }
    confirm_questions(LESSON, oracles)
