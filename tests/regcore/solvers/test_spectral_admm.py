import numpy as np
import pytest

import regcore as rc
from regcore.certificates import relative_gaps
from regcore.solvers.fast.spectral_admm import approximate_path
from tests.regcore.oracles import assert_optimal, objective
from tests.regcore.samples import HARD, ordinary
from tests.regcore.solvers.test_choice import quadratic


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-25, 1e-25), (1e25, 1e25)])
def test_admm_alone_meets_its_tolerance_in_any_units(x_unit, y_unit):
    X, y = ordinary(n=80, p=30)
    X, y, penalty = X * x_unit, y * y_unit, rc.ElasticNet(0.5)
    lams = rc.lam_max(X, y, penalty) * np.geomspace(1, 1e-3, 40)
    problem = quadratic(X, y)
    coefs, close = approximate_path(problem, lams, 0.5, 1e-6)
    assert close.all()
    assert not coefs[0].any()
    assert relative_gaps(problem, penalty, lams, coefs[None]).max() <= 1e-6


@pytest.mark.parametrize("a", [0.01, 0.5, 0.999999])
@pytest.mark.parametrize("make", HARD)
def test_default_paths_are_exact_and_loose_ones_within_tol(make, a):
    X, y = make(0)
    exact = rc.path(X, y, rc.ElasticNet(a))
    assert_optimal(X, y, exact, a, tol=1e-9)
    for best, fit in zip(exact, rc.path(X, y, rc.ElasticNet(a), tol=1e-6), strict=True):
        excess = objective(X, y, fit.coef, fit.lam, a) - objective(X, y, best.coef, fit.lam, a)
        assert fit.converged
        assert excess <= 1e-6 * y.var() / 2


def test_a_default_path_has_the_zeros_of_single_fits():
    X, y = ordinary(n=80, p=30)
    for fit in list(rc.path(X, y, rc.ElasticNet(0.5)))[::9]:
        single = rc.fit(X, y, rc.ElasticNet(0.5), fit.lam).coef
        assert fit.coef == pytest.approx(single, rel=1e-9, abs=0)
