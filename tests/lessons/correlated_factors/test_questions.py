import numpy as np

from lessons.correlated_factors import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def twin_share(task):
    c, lam = task.given["c"], task.given["lam"]
    return np.linalg.solve(np.ones((2, 2)) + lam / 2 * np.eye(2), np.full(2, c - lam / 2))[1]


def tall_bars(task):
    heights = task.plot(Text("correlated_factors")).marks[0].y1
    return sum(height >= task.given["cut"] for height in heights)


def test_generated_answers():
    oracles = {
        "twin_share": twin_share,
        "rescaled_entry": lambda task: task.given["c"] / task.given["k"],
        "most_selected": lambda task: min(task.given["n"] - 1, task.given["p"]),
        "read_frequencies": tall_bars,
    }
    confirm_questions(LESSON, oracles)
