import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.oracles import objective
from tests.regcore.samples import correlation_0_9999, ordinary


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
