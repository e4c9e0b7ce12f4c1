import numpy as np
from scipy.optimize import brentq
from sklearn.metrics import mean_squared_error

import regcore as rc
from lessons.overfitting import LESSON
from lessons.overfitting.experiment import DEGREES, LASSO_LAM, TOP, new_readings, readings, run
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def three(task, name, first=1):
    return np.array([task.given[f"{name}{j}"] for j in range(first, first + 3)], dtype=float)


def objective(penalty):
    return lambda task: task.given["loss"] + task.given["lam"] * penalty.value(three(task, "b"))


def tie(task):
    loss, calm, wild = (task.given[name] for name in ("loss", "calm", "wild"))
    return brentq(lambda lam: loss + lam * calm - lam * wild, 0, 10)


def test_generated_answers():
    oracles = {
        "training_error": lambda task: mean_squared_error(three(task, "y"), three(task, "f")),
        "pick_degree": lambda task: ("low", "middle", "high")[three(task, "test", 0).argmin()],
        "ridge_objective": objective(rc.Ridge()),
        "lasso_objective": objective(rc.Lasso()),
        "break_even": tie,
    }
    confirm_questions(LESSON, oracles)


def test_one_more_degree():
    runs = [run(readings(s), new_readings(s), "least_squares", DEGREES, 0) for s in range(20)]
    train = np.diff([fits.train[:, 0] for fits in runs])
    test = np.diff([fits.test[:, 0] for fits in runs])
    verdicts = {
        "The training error cannot rise": (train <= 0).all(),
        "The test error cannot rise": (test <= 0).all(),
        "The test error cannot fall": (test >= 0).all(),
        "The training error cannot fall": (train >= 0).all(),
    }
    confirm_choice(LESSON, "one_more_degree", verdicts)


def test_exact_zeros():
    ridge, lasso = (
        (run(readings(0), new_readings(0), name, TOP, LASSO_LAM).coefs == 0).any()
        for name in ("ridge", "lasso")
    )
    verdicts = {
        "The lasso, but not ridge": lasso and not ridge,
        "Ridge, but not the lasso": ridge and not lasso,
        "Both ridge and the lasso": ridge and lasso,
        "Neither ridge nor the lasso": not ridge and not lasso,
    }
    confirm_choice(LESSON, "exact_zeros", verdicts)
