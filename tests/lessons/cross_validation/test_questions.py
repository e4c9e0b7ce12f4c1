import numpy as np
from scipy.stats import sem

from lessons.cross_validation import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def read_off_the_plot(task):
    panel = task.plot(Text("cross_validation"))
    whiskers, line, _ = panel.marks
    return float(panel.x.ticks[np.flatnonzero(line.y <= whiskers.y1[line.y.argmin()])[-1]])


def bic(task):
    n = task.given["n"]
    return n * np.log(task.given["rss"] / n) + (task.given["kept"] + 1) * np.log(n)


def test_generated_answers():
    oracles = {
        "one_se_choice": read_off_the_plot,
        "standard_error": lambda task: sem(list(task.given.values())),
        "lasso_bic": bic,
        "left_out": lambda task: task.given["residual"] / (1 - task.given["leverage"]),
    }
    confirm_questions(LESSON, oracles)
