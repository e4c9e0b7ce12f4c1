import numpy as np
import pytest

import regcore as rc
from lessons.svd_shrinkage import LESSON
from lessons.svd_shrinkage.experiment import Settings, facts, run
from regcore.data import linear_sample, load
from tests.lessons.reading import Screen

EVERY = [Settings("diabetes"), Settings("four_rows"), *(Settings(seed=seed) for seed in range(5))]


@pytest.mark.parametrize("settings", EVERY)
def test_weak_directions_shrink_most_and_everything_falls_with_lam(settings):
    result = run(settings)
    assert (np.diff(result.shrinkage.factors[1:], axis=1) < 0).all()
    for falling in (result.norm, result.shrinkage.df, result.shrinkage.condition):
        assert (np.diff(falling) < 0).all()
    assert result.shrinkage.df[0] == len(result.names)
    assert result.shrinkage.condition[-1] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("settings", EVERY)
def test_ridge_predicts_as_least_squares_does_on_the_squeezed_rows(settings):
    result = run(settings)
    V, kept = result.shrinkage.directions.T, result.shrinkage.factors[70]
    squeezed = result.X @ V * kept @ V.T
    assert squeezed @ result.coefs[0] == pytest.approx(result.X @ result.coefs[70])


def test_five_of_ten_diabetes_coefficients_change_sign_and_some_grow():
    assert facts() == {"flips": 5, "columns": 10}
    assert run(Settings("diabetes")).grown.any()
    assert "the sign has changed" in Screen(LESSON, "sign_changes").caption


def test_predictions_tend_to_the_training_mean():
    diabetes = load("diabetes")
    fit = rc.fit(diabetes.X, diabetes.y, rc.Ridge(), 1e8, standardize=True)
    assert fit.predict(diabetes.X) == pytest.approx(diabetes.y.mean(), abs=1e-4)
    assert "from the training mean" in Screen(LESSON, "mean_only").caption


def test_unrelated_factors_shrink_about_equally():
    strongest, weakest = (
        Screen(LESSON, "uncorrelated").row(f"kept of {w}")[1] for w in ("strongest", "weakest")
    )
    assert strongest - weakest < 0.1


def test_least_squares_is_noisiest_along_weak_directions():
    X, rng = linear_sample(40, [0, 0], correlation=0.9).X, np.random.default_rng(0)
    shrinkage = rc.svd_shrinkage(X, [0])
    coefs = np.array([rc.fit(X, rng.normal(size=40), rc.Ridge(), 0).coef for _ in range(600)])
    variance = (coefs @ shrinkage.directions.T).var(axis=0)
    assert variance == pytest.approx(1 / shrinkage.singular_values**2, rel=0.15)


@pytest.mark.parametrize(
    ("alpha", "known"), [(0, (-1.995, 4)), (0.1, (0.98715, 0.99317)), (1, (0.89083, 0.89146))]
)
def test_the_four_row_example_is_on_screen(alpha, known):
    screen = Screen(LESSON, {"data": "four_rows", "lam": alpha / 4})
    assert (screen.row("β₁")[1], screen.row("β₂")[1]) == known
