import numpy as np
import pytest

import regcore as rc
from regcore.solvers.textbook.ridge import ridge
from tests.regcore.oracles import kkt_violation
from tests.regcore.samples import ordinary


@pytest.mark.parametrize("lam", [0, 0.1, 100])
def test_the_textbook_formula_is_optimal_and_is_what_fit_returns(lam):
    X, y = ordinary()
    coef = ridge(X - X.mean(axis=0), y - y.mean(), lam)
    assert kkt_violation(X, y, coef, lam, 0) < 1e-13
    assert coef == pytest.approx(rc.fit(X, y, rc.Ridge(), lam).coef)


@pytest.mark.parametrize("seed", range(10))
def test_least_squares_on_orthogonal_columns_in_units_far_apart(seed):
    rng = np.random.default_rng(seed)
    Z, units = np.linalg.qr(rng.normal(size=(30, 6)))[0], 10.0 ** rng.integers(-9, 9, 6)
    y = rng.normal(size=30)
    coef = rc.fit(Z * units, y, rc.Ridge(), 0, intercept=False).coef
    assert coef * units == pytest.approx(y @ Z, rel=1e-9)
