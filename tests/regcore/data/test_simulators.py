from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from regcore.data import factor_panel, linear_sample, near_twins, persistent_noise, standardized

sample = partial(linear_sample, 20, [1, 0])


def correlation(a, b):
    return np.corrcoef(a.ravel(), b.ravel())[0, 1]


@pytest.mark.parametrize("simulate", [sample, near_twins, factor_panel, persistent_noise])
def test_the_seed_decides_the_rows(simulate):
    assert_array_equal(simulate(seed=3).y, simulate(seed=3).y)
    assert (simulate(seed=3).y != simulate(seed=4).y).all()
    with pytest.raises(ValueError, match="seed must be"):
        simulate(seed=None)


@pytest.mark.parametrize(("pattern", "far"), [("chain", 0.36), ("equal", 0.6)])
def test_a_linear_sample_has_the_stated_moments(pattern, far):
    data = linear_sample(40_000, [1, 0, -2], correlation=0.6, pattern=pattern, noise=3)
    assert_allclose(np.cov(data.X.T), [[1, 0.6, far], [0.6, 1, 0.6], [far, 0.6, 1]], atol=0.03)
    assert np.std(data.y - data.X @ data.truth) == pytest.approx(3, rel=0.02)


def test_the_panel_persists_and_its_labels_overlap_for_one_horizon():
    data = factor_panel(200, 500, horizon=10, persistence=0.9)
    X, noise = data.X.reshape(200, 500, 5), (data.y - data.X @ data.truth).reshape(200, 500)
    assert_array_equal(data.dates, np.arange(200).repeat(500))
    assert correlation(X[..., 0], X[..., 1]) == pytest.approx(0.72, abs=0.03)
    assert correlation(X[1:], X[:-1]) == pytest.approx(0.9, abs=0.01)
    overlaps = [correlation(noise[lag:], noise[:-lag]) for lag in (1, 5, 10)]
    assert_allclose([noise.std(), *overlaps], [1, 0.9, 0.5, 0], atol=0.03)


def test_missing_values_hide_cells_and_change_nothing_else():
    full, gappy = factor_panel(), factor_panel(missing=0.2)
    assert np.isnan(gappy.X).mean() == pytest.approx(0.2, abs=0.02)
    assert_array_equal(np.where(np.isnan(gappy.X), full.X, gappy.X), full.X)
    assert_array_equal(gappy.y, full.y)


def test_persistent_noise_has_no_signal():
    data = persistent_noise(20_000, 2, horizon=2, persistence=0.5)
    assert abs(correlation(data.X[:, 0], data.y)) < 0.03
    assert correlation(data.y[1:], data.y[:-1]) == pytest.approx(0.5, abs=0.03)


def test_standardized_divides_by_the_1_over_n_deviation():
    assert standardized([[1, 0.1], [5, 0.1]]).tolist() == [[-1, 0], [1, 0]]


@pytest.mark.parametrize(
    ("simulate", "name", "value"),
    [
        (sample, "pattern", "block"),
        (sample, "correlation", 1.5),
        (sample, "noise", -1),
        (factor_panel, "signal", np.nan),
        (factor_panel, "horizon", 0),
        (persistent_noise, "persistence", 2),
    ],
)
def test_a_bad_setting_is_named(simulate, name, value):
    with pytest.raises(ValueError, match=f"{name} must"):
        simulate(**{name: value})
