import numpy as np
from sklearn.linear_model import Lasso, Ridge

import regcore as rc
from lessons.conventions import LESSON
from lessons.conventions import experiment as ex
from lessons.conventions.questions import closed_form_bug
from lessons.recall.tasks import draw
from regcore.data import linear_sample, load, standardized
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves


def once_and_twice(model, X, y):
    return [model.fit(np.tile(X, (k, 1)), np.tile(y, k)).coef_ for k in (1, 2)]


@proves(
    "The sum of squares must grow, though a single coefficient need not.",
    "The coefficients’ sum of squares then grows, although a single coefficient may still get",
)
def test_the_prediction():
    samples = [linear_sample(20, [1, -1, 0], correlation=0.8, seed=seed) for seed in range(30)]
    fits = [once_and_twice(Ridge(5), s.X, s.y) for s in samples]
    change = np.array([twice @ twice - once @ once for once, twice in fits])
    confirm_prediction(
        LESSON,
        "You paste in a second copy of every row, and refit scikit-learn’s Ridge with the same "
        "alpha, above zero. What happens to the coefficients’ sum of squares?",
        {
            "It grows: the penalty counts for less": (change > 1e-9).all(),
            "It stays: the copies add nothing new": (abs(change) < 1e-9).any(),
            "It shrinks: the penalty counts twice": (change < 0).any(),
        },
    )
    diabetes = load("diabetes")
    once, twice = once_and_twice(Ridge(442), standardized(diabetes.X), diabetes.y)
    assert (abs(twice) < abs(once)).any()


def test_duplicate_rows():
    ridge, lasso = (
        not np.allclose(*once_and_twice(model, *ex.sample())) for model in (Ridge(9), Lasso(0.1))
    )
    verdicts = {
        "Only those of `Ridge`": ridge and not lasso,
        "Only those of `Lasso`": lasso and not ridge,
        "Neither: nothing is new": not (ridge or lasso),
        "Both: each shrinks less": ridge and lasso,
    }
    confirm_choice(LESSON, "duplicate_rows", verdicts)


def test_closed_form_bug():
    (X, y), code = ex.sample(), draw(closed_form_bug, 0).code
    X = X * [2, 1, 0.5] + 1
    fit = rc.fit(X, y, rc.Ridge(), 0.3)

    def mends(old, new):
        assert old in code
        scope = {"np": np, "X": X, "y": y, "lam": 0.3, "p": 3}
        exec(code.replace(old, new), scope)
        return np.allclose([scope["intercept"], *scope["beta"]], [fit.intercept, *fit.coef])

    verdicts = {
        "`lam` must be multiplied by `len(y)`": mends("lam * np", "len(y) * lam * np"),
        "`lam` must be divided by two": mends("lam * np", "lam / 2 * np"),
        "The columns must be standardised first": mends("Xc, yc =", "X = X / X.std(0)\nXc, yc ="),
        "The intercept must be shrunk as well": mends("@ beta", "@ beta\nintercept /= 1 + lam"),
    }
    confirm_choice(LESSON, "closed_form_bug", verdicts)


def test_shifted_y():
    moves = dict(zip(ex.CASES, ex.shifting().moved[-1] > 1e-6, strict=True))
    verdicts = {
        "When β₀ is penalised and X is not centred": moves[True, False],
        "When β₀ is penalised and X has been centred": moves[True, True],
        "When β₀ is free and X is not centred": moves[False, False],
        "Never: the intercept absorbs it": not any(moves.values()),
    }
    confirm_choice(LESSON, "shifted_y", verdicts)
