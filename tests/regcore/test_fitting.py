import dataclasses

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import regcore as rc
from tests.regcore.oracles import assert_optimal, ridge_by_stacking
from tests.regcore.samples import HARD, duplicates, ordinary

each_mix = pytest.mark.parametrize("a", [0, 0.5, 1])


@each_mix
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
def test_paths_of_random_shapes_are_optimal(a, intercept, standardize):
    options = {"intercept": intercept, "standardize": standardize}
    for seed in range(8):
        rng = np.random.default_rng(seed)
        X, y = ordinary(seed, rng.integers(3, 60), rng.integers(1, 20), rng.uniform(0, 0.95))
        path = rc.path(X, y, rc.ElasticNet(a), **options)
        assert path.converged
        assert_optimal(X, y, list(path)[::11], a, **options)


@pytest.mark.parametrize("a", [0, 0.5, 0.999, 1])
@pytest.mark.parametrize("make", HARD)
def test_hard_cases_are_optimal(make, a):
    for seed, standardize in enumerate([False, True, False, True]):
        X, y = make(seed)
        lams = rc.lam_max(X, y, rc.Lasso(), standardize=standardize) * np.geomspace(1, 1e-6, 7)
        path = rc.path(X, y, rc.ElasticNet(a), lams, standardize=standardize)
        alone = rc.fit(X, y, rc.ElasticNet(a), lams[3], standardize=standardize)
        assert_optimal(X, y, [*path, alone], a, tol=1e-8, standardize=standardize)


@each_mix
@pytest.mark.parametrize("p", [6, 300])
def test_the_callers_order_is_kept(a, p):
    X, y = ordinary(n=20, p=p)
    lams = [0.1, 5, 0, 0.1, 1e3, 0.02]
    path = rc.path(X, y, rc.ElasticNet(a), lams)
    assert path.lams.tolist() == lams
    assert_optimal(X, y, path, a)
    for lam, coef in zip(lams, path.coefs, strict=True):
        assert_allclose(coef, rc.fit(X, y, rc.ElasticNet(a), lam).coef, atol=1e-9)


@each_mix
def test_lam_zero_is_the_shortest_least_squares_fit(a):
    for X, y in (ordinary(), duplicates(0), ordinary(n=8, p=20)):
        shortest = np.linalg.pinv(X - X.mean(axis=0), rcond=1e-12) @ (y - y.mean())
        assert_allclose(rc.fit(X, y, rc.ElasticNet(a), 0).coef, shortest, atol=1e-11)


@pytest.mark.parametrize("a", [0.3, 1])
@pytest.mark.parametrize("p", [6, 300])
def test_lam_max_is_where_the_last_coefficient_becomes_exactly_zero(a, p):
    for seed in range(10):
        X, y = ordinary(seed, p=p)
        top = rc.lam_max(X, y, rc.ElasticNet(a))
        path = rc.path(X, y, rc.ElasticNet(a), [top, top * (1 - 1e-6)])
        assert np.count_nonzero(path.coefs, axis=1).tolist() == [0, 1]
        assert path.intercepts[0] == pytest.approx(y.mean())


def test_duplicates_leave_no_dust_and_zeros_have_no_sign():
    for seed in range(10):
        coefs = rc.path(*duplicates(seed), rc.Lasso()).coefs
        assert np.abs(coefs[coefs != 0]).min() > 1e-9
        assert not np.signbit(coefs[coefs == 0]).any()


def test_ridge_at_a_tiny_lam_does_not_square_the_condition_number():
    x = np.linspace(0, 1, 60)
    X, y = x[:, None] ** np.arange(1, 11), np.sin(6 * x)
    assert_allclose(rc.fit(X, y, rc.Ridge(), 1e-14).coef, ridge_by_stacking(X, y, 1e-14), rtol=1e-7)


def test_least_squares_keeps_every_direction_when_units_differ():
    X, y = ordinary()
    units = np.array([1e-9, 1, 1e9, 1e-4, 1e12, 1])
    in_units = rc.fit(X * units, y, rc.Ridge(), 0).coef
    assert_allclose(in_units * units, ridge_by_stacking(X, y, 0), rtol=1e-10)


@each_mix
def test_a_frame_gives_names_and_predicts_by_name(a):
    X, y = ordinary(p=3)
    frame = pd.DataFrame(X, columns=["value", "size", "quality"])
    fit = rc.fit(frame, pd.Series(y), rc.ElasticNet(a), 0.1)
    assert fit.names == ("value", "size", "quality")
    assert_allclose(fit.coef, rc.fit(X.tolist(), y.tolist(), rc.ElasticNet(a), 0.1).coef)
    assert_allclose(fit.predict(frame.iloc[:, ::-1]), fit.intercept + X @ fit.coef)
    with pytest.raises(ValueError, match="X has the columns"):
        fit.predict(frame.rename(columns={"size": "beta"}))


def test_a_path_predicts_a_row_per_lam():
    X, y = ordinary()
    path = rc.path(X, y, rc.Lasso(), [1, 0.1])
    assert_allclose(path.predict(X), [fit.predict(X) for fit in path])


@each_mix
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(("p", "solver"), [(4, "auto"), (4, "cd"), (300, "auto")])
def test_inputs_are_neither_changed_nor_frozen(a, order, p, solver):
    X, y = ordinary(n=20, p=p)
    X[3, 1] = np.nan
    given = X, y, lams = np.array(X, order=order), y, np.array([0.5, 2])
    copies = [array.copy() for array in given]
    options = {"standardize": True, "solver": solver}
    rc.path(X, y, rc.ElasticNet(a), lams, impute=True, **options).predict(X)
    rc.cross_validate(X, y, rc.ElasticNet(a), rc.k_folds(20, 2), lams, **options)
    for array, copy in zip(given, copies, strict=True):
        assert_array_equal(array, copy)
        assert array.flags.writeable


def test_results_are_frozen():
    fit = rc.fit(*ordinary(), rc.Lasso(), 0.1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.intercept = 0
    with pytest.raises(ValueError, match="read-only"):
        fit.coef[0] = 0
