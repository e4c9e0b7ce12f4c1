import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.samples import duplicates, ordinary


@pytest.mark.parametrize("p", [6, 80])
def test_df_and_condition_match_the_matrices(p):
    X, _ = ordinary(p=p)
    result, centred = rc.svd_shrinkage(X, [0.1, 3]), X - X.mean(axis=0)
    for lam, df, condition in zip([0.1, 3], result.df, result.condition, strict=True):
        system = centred.T @ centred + 50 * lam * np.eye(p)
        assert df == pytest.approx(np.trace(centred @ np.linalg.solve(system, centred.T)))
        assert condition == pytest.approx(np.linalg.cond(system))


def test_each_direction_keeps_its_factor_of_least_squares():
    X, y = ordinary()
    result = rc.svd_shrinkage(X, 0.5)
    plain, ridge = rc.path(X, y, rc.Ridge(), [0, 0.5]).coefs @ result.directions.T
    assert_allclose(ridge, result.factors[0] * plain)
    assert (np.diff(result.factors[0]) < 0).all()


def test_df_at_zero_is_the_rank_whatever_the_units():
    singular = rc.svd_shrinkage(duplicates(0)[0], 0)
    assert (singular.df[0], singular.condition[0]) == (6, np.inf)
    assert rc.svd_shrinkage(ordinary()[0] * [1e-9, 1, 1e9, 1, 1, 1], 0).df[0] == 6
