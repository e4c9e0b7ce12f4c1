import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.fused_lasso import series
from lessons.fused_lasso.experiment import (
    jumps,
)
from tests.lessons.proofs import proves


@proves(
    "A run between two lower neighbours moves twice as far.",
)
def test_a_run_between_lower_neighbours_moves_twice_as_far():
    end, middle = (
        9 - rc.FusedLasso().prox(np.repeat(levels, 4), 2).max()
        for levels in ([9.0, 0, 0], [0, 9.0, 0])
    )
    assert (end, middle) == pytest.approx((0.5, 1))


@proves(
    r"fuse first, and then soft-threshold every level by $n\lambda_1$",
)
def test_fusing_comes_before_thresholding():
    y, fuse = np.array([3.0, -1, 2, 0.5]), rc.FusedLasso().prox
    fit = rc.fit(np.eye(4), y, rc.FusedLasso(0.5), 0.4, intercept=False)
    assert rc.soft_threshold(fuse(y, 0.8), 0.8) == pytest.approx(fit.coef, abs=1e-7)
    assert fuse(rc.soft_threshold(y, 0.8), 0.8) != pytest.approx(fit.coef, abs=0.01)


@proves("squaring smooths the fit without making neighbours equal")
@pytest.mark.parametrize("lam2", [0.05, 0.2, 2])
def test_squared_jumps_never_fuse(lam2):
    def objective(levels):
        return np.mean((series.Y - levels) ** 2) / 2 + lam2 * np.sum(np.diff(levels) ** 2)

    assert series.squared(lam2) == pytest.approx(minimize(objective, series.Y).x, abs=1e-3)
    assert jumps(series.fused(lam2)) < jumps(series.squared(lam2)) == len(series.Y) - 1


@proves("the units matter, and the copies do not")
def test_the_rescaled_fit_matches_at_one_strength():
    fits = series.rescaled(series.FUSION * np.array([1, 10, 30, 100]))
    old = series.SCALE * series.fused(series.FUSION)
    assert [np.allclose(fit, old) for fit in fits] == [False, True, False, False]


@proves("fusing and then soft-thresholding gives the lowest objective")
@pytest.mark.parametrize("lam2", [0.02, 0.5, 2])
def test_only_the_first_recipe_is_best(lam2):
    right, *others = (series.objective(fit, lam2) for fit in series.recipes(lam2).values())
    assert right < min(others)
