import warnings

import numpy as np
import pytest

import regcore as rc
from regcore.data import load
from tests.regcore.oracles import kkt_violation
from tests.regcore.samples import HARD, degree_15_polynomial, near_duplicates, ordinary


def test_diabetes_has_the_published_order_and_s3_returns():
    diabetes = load("diabetes")
    knots = rc.lasso_knots(diabetes.X, diabetes.y, standardize=True)
    order = [(event.column + 1) * (1 if event.enters else -1) for event in knots.events]
    assert order == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert knots.lams[[0, -3, -2, -1]] == pytest.approx(
        [45.16003002, 0.10379984848, 0.06233133814, 0]
    )
    assert knots.coefs[-1] == pytest.approx(rc.fit(diabetes.X, diabetes.y, rc.Lasso(), 0).coef)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make", [ordinary, *HARD])
def test_the_path_is_optimal_at_and_between_knots_or_says_that_it_is_not(make, seed):
    X, y = make(seed)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        knots = rc.lasso_knots(X, y)
    assert knots.converged == (not caught)
    assert knots.converged or make in (degree_15_polynomial, near_duplicates)
    if knots.converged:
        assert not knots.coefs[0].any()
        for k, event in enumerate(knots.events):
            assert knots.coefs[k, event.column] == 0
            lam, coef = knots.lams[k : k + 2] @ [0.3, 0.7], [0.3, 0.7] @ knots.coefs[k : k + 2]
            assert kkt_violation(X, y, coef, lam, 1) < 1e-7


def test_a_constant_target_has_no_events():
    knots = rc.lasso_knots(ordinary()[0], np.full(50, 3.0))
    assert (knots.events, knots.intercepts.tolist(), knots.coefs.any()) == ((), [3], False)
