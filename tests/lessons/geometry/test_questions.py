from lessons.geometry import LESSON
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions


def lam_from_plot(task):
    _, least_squares, lasso = task.plot(Text("geometry")).marks
    assert least_squares.y <= least_squares.x - lasso.x + 1e-9
    return least_squares.x - lasso.x


def budget(task):
    return sum(max(abs(task.given[name]) - task.given["lam"], 0) for name in ("b1", "b2"))


def test_generated_answers():
    oracles = {
        "budget": budget,
        "band_edge": lambda task: task.given["lam"] / (1 + task.given["r"]),
        "lam_from_diamond": lam_from_plot,
        "rescaled": lambda task: task.given["k"] * task.given["b1"] - task.given["lam"],
    }
    confirm_questions(LESSON, oracles)
