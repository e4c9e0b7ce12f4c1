import numpy as np

import regcore as rc
from lessons.geometry import LESSON, experiment
from lessons.geometry.questions import budget_bug
from lessons.kit import Text
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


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


def test_zeros_come_from_the_bands():
    settings = experiment.Settings()
    fits = experiment.over_points(settings)
    zero = (fits.beta == 0).any(axis=-1)
    # A coefficient's band: with the other fitted alone, its own pull is at most λ.
    pull = fits.b @ settings.gram
    left = pull - settings.correlation * rc.soft_threshold(pull, 1)[..., ::-1]
    confirm_choice(
        LESSON,
        "always_corner",
        {
            "Only when least squares lies in a band": (
                zero == (np.abs(left) <= 1).any(axis=-1)
            ).all(),
            "Always: the ring must hit a corner": zero.all(),
            "Only when least squares lies on an axis": not zero[fits.b.all(axis=-1)].any(),
            "Only when the columns are uncorrelated": not zero.any(),
        },
    )


def test_only_dropping_lam_gives_the_matching_budget():
    settings = experiment.Settings()
    X, fits = experiment.columns(settings.correlation), experiment.over_budgets(settings)

    def mends(formula):
        scope = {"np": np, "rc": rc, "X": X, "y": X @ fits.b, "lam": 0.25}
        exec(budget_bug(None).code.replace("lam * np.abs(beta).sum()", formula), scope)
        within = [np.interp(scope["B"], experiment.BUDGETS, column) for column in fits.beta.T]
        return np.allclose(within, scope["beta"], atol=0.01)

    confirm_choice(
        LESSON,
        "budget_bug",
        {
            "The sum must not be multiplied by `lam`": mends("np.abs(beta).sum()"),
            "The budget is simply `1 / lam`": mends("1 / lam"),
            "The coefficients must be squared, then summed": mends("lam * (beta**2).sum()"),
        },
    )
