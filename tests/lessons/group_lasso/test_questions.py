import numpy as np
from scipy.optimize import brentq

from lessons.group_lasso import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def stationary_pair(task):
    """Solve the ridge-like condition b = c/(1 + λw/‖b‖) for the length ‖b‖."""
    c, cut = np.array([task.given["c1"], task.given["c2"]]), task.given["lam"] * task.given["w"]
    length = brentq(lambda size: np.linalg.norm(c / (1 + cut / size)) - size, 1e-6, 100)
    return c[0] / (1 + cut / length)


def entry_from_plot(task):
    panel = task.plot(Text("group_lasso"))
    return max(panel.marks[0].y1 / np.sqrt([int(size) for size in panel.x.ticks.values()]))


def test_generated_answers():
    oracles = {
        "shrink_pair": stationary_pair,
        "first_entry": entry_from_plot,
        "copies": lambda task: task.given["c"] * task.given["k"] ** 0.5,
        "count_kept": lambda task: task.given["a"] + task.given["d"],
    }
    confirm_questions(LESSON, oracles)
