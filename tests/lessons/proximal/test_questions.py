import numpy as np
from scipy.optimize import minimize_scalar

from lessons.kit import Text
from lessons.proximal import LESSON
from tests.lessons.oracles import confirm_questions


def one_iteration(task):
    beta, gradient, step, lam = (task.given[k] for k in ("beta", "gradient", "step", "lam"))
    return minimize_scalar(lambda b: gradient * b + (b - beta) ** 2 / (2 * step) + lam * abs(b)).x


def guarantee(task):
    product = task.given["step"] * task.given["L"]
    return "both" if product <= 1 else "ista" if product < 2 else "neither"


def name_the_prox(task):
    out = task.plot(Text("proximal")).marks[1].y1
    return "ridge" if np.all(out) else "lasso" if out.min() < 0 else "non_negative"


def test_generated_answers():
    oracles = {
        "one_iteration": one_iteration,
        "guarantee": guarantee,
        "rescaled": lambda task: 1 / (task.given["L"] * task.given["scale"] ** 2),
        "name_the_prox": name_the_prox,
    }
    confirm_questions(LESSON, oracles)
