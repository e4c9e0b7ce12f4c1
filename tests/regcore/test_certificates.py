import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.oracles import objective
from tests.regcore.samples import correlation_0_9999, degree_15_polynomial, ordinary


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("p", [6, 300])
def test_the_gap_bounds_the_distance_from_the_minimum(a, p):
    X, y = ordinary(p=p)
    best = rc.fit(X, y, rc.ElasticNet(a), 0.2)
    rng = np.random.default_rng(0)
    guesses = best.coef + np.geomspace(1e-3, 10, 20)[:, None] * rng.normal(size=(20, p))
    report = rc.diagnose(X, y, rc.ElasticNet(a), 0.2, guesses)
    assert_allclose(report.objective, [objective(X, y, b, 0.2, a) for b in guesses])
    excess = report.objective - objective(X, y, best.coef, 0.2, a)
    assert (report.gap * y.var() / 2 >= excess * (1 - 1e-9)).all()
    assert not report.optimal.any()
    assert best.certificate.kind == "duality_gap"
    assert best.certificate.value < 1e-12


def test_gap_and_violation_by_hand():
    # At b = 0 the correlation is 3, so the dual point is y/3, worth 2.5 against a primal of 4.5.
    report = rc.diagnose([[1], [-1]], [3, -3], rc.Lasso(), 1, [[0], [2]])
    assert_allclose(report.gap, [2 / 4.5, 0])
    assert_allclose(report.kkt, [2, 0])
    assert report.optimal.tolist() == [False, True]


@pytest.mark.parametrize("lam", [0, 0.1])
@pytest.mark.parametrize("wild", [1e12, 1e300, np.inf, np.nan])
def test_a_diverged_fit_is_not_optimal(lam, wild):
    assert not rc.diagnose(*ordinary(), rc.Lasso(), lam, np.full(6, wild)).optimal[0]


def test_an_optimum_whose_gap_is_all_rounding_is_certified_by_its_residual():
    X, y = ordinary()
    fit = rc.fit(X * [1e12, 1, 1e10, 1, 1e11, 1], y, rc.Lasso(), 1e-3)
    assert fit.converged
    assert fit.certificate.kind == "kkt_residual"
    assert fit.certificate.value < 1e-13


def test_stopping_early_says_so_at_the_callers_line():
    with pytest.warns(rc.ConvergenceWarning, match="did not converge") as caught:
        fit = rc.fit(*correlation_0_9999(0), rc.Lasso(), 1e-4, solver="cd", max_iter=2)
    assert not fit.converged
    assert fit.certificate.value > 1e-9
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "penalty",
    [
        rc.Lasso(),
        rc.ElasticNet(),
        rc.FusedLasso(),
        rc.FusedLasso(0.5),
        rc.GroupLasso(np.arange(15) // 3),
        rc.GroupLasso(np.arange(15) > 12, [0, 1]),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_no_rival_beats_a_certified_fit_on_nearly_dependent_columns(seed, penalty):
    X, y = degree_15_polynomial(seed)
    with warnings.catch_warnings(action="ignore"):
        path = rc.path(X, y, penalty, [*np.geomspace(1e-3, 1e-15, 7), 0], max_iter=300)
        ridges = rc.path(X, y, rc.Ridge(), np.geomspace(1e-26, 1e-4, 60))  # solved from the rows
    rivals = np.vstack([path.coefs, ridges.coefs])
    objectives = (y - rivals @ X.T).var(axis=1) / 2 + path.lams[:, None] * penalty.values(rivals)
    excess = objectives.diagonal() - objectives.min(axis=1)
    assert path.certified[-1]
    assert excess[path.certified].max() < 1e-7 * y.var()


def test_a_tiny_slope_along_a_weak_direction_is_no_optimum():
    X, y = degree_15_polynomial(0)
    near = rc.fit(X, y, rc.Ridge(), 1e-16).coef
    assert not rc.diagnose(X, y, rc.Lasso(), [0, 1e-14], [near, near]).optimal.any()


def test_a_prox_is_judged_on_its_smallest_columns_too():
    X, y = ordinary(p=3)
    units = np.array([1e6, 1, 1e-6])
    X[:, 1] *= -1
    off = np.append(rc.fit(X[:, :2], y - 1e-3 * X[:, 2], rc.NonNegativeLasso(), 0).coef, 1e-3)
    report = rc.diagnose(X * units, y, rc.NonNegativeLasso(), 0, [off / units])
    assert not report.optimal[0]
