"""Repair hides a broken fast solver, so each one is also judged on its own."""

import numpy as np
import pytest

import regcore as rc
from regcore.losses.squared import Quadratic
from regcore.solvers.fast import active_set, homotopy, repair, ridge
from tests.regcore.oracles import assert_optimal, kkt_violation
from tests.regcore.samples import HARD, degree_15_polynomial, large_means, ordinary

LAMS = np.geomspace(5, 0.005, 30)


def quadratic(X, y):
    return Quadratic.from_rows(*((v - v.mean(axis=0)) / np.sqrt(len(y)) for v in (X, y)))


@pytest.mark.parametrize(
    ("a", "solve"),
    [
        (1, homotopy.lasso_path),
        (0.5, lambda *given: active_set.active_set_path(*given, None, 100)),
        (0, ridge.ridge_path),
    ],
)
@np.errstate(all="ignore")
def test_fast_solvers_need_no_repair_on_ordinary_data(a, solve, monkeypatch):
    monkeypatch.delattr(active_set, "sure_fit")
    for seed in range(5):
        X, y = ordinary(seed, p=12)
        for lam, coef in zip(LAMS, solve(quadratic(X, y), rc.ElasticNet(a), LAMS)[0], strict=True):
            assert kkt_violation(X, y, coef, lam, a) < 1e-12


def test_the_homotopy_resumes_from_a_fit():
    X, y = ordinary(p=12)
    start = rc.fit(X, y, rc.Lasso(), 0.5).coef
    coef = homotopy.lasso_path(quadratic(X, y), rc.Lasso(), np.array([0.01]), start[None])[0, 0]
    assert kkt_violation(X, y, coef, 0.01, 1) < 1e-12


@pytest.mark.parametrize("a", [0.5, 1])
@pytest.mark.parametrize("make", HARD)
def test_repair_reaches_the_optimum_from_anywhere(make, a):
    X, y = make(0)
    X, lam = X[:, :40], 1e-3 * y.std()
    start = np.random.default_rng(0).normal(size=X.shape[1]) * y.std() / X.std(axis=0)
    coef = repair.sure_fit(quadratic(X, y), rc.ElasticNet(a), lam, start, 1000)
    assert kkt_violation(X, y, coef, lam, a) < 1e-10


@pytest.mark.parametrize("a", [0.999, 1])
def test_a_polynomial_is_fitted_where_its_systems_are_singular(a):
    for seed in range(10):
        X, y = degree_15_polynomial(seed)
        lams = rc.lam_max(X, y, rc.Lasso()) * np.array([1e-6, 1e-7])
        assert_optimal(X, y, rc.path(X, y, rc.ElasticNet(a), lams), a, tol=1e-7)


def test_drift_that_hides_under_the_tolerance_is_repaired():
    X, y = large_means(7)  # with no intercept, the null objective dwarfs every error
    path = rc.path(X, y, rc.Lasso(), [1e6, 1e3, 0.1], intercept=False)
    assert_optimal(X, y, path, 1, intercept=False)
