import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.samples import ordinary

pytestmark = pytest.mark.parametrize("penalty", [rc.Ridge(), rc.ElasticNet(), rc.Lasso()], ids=repr)


@pytest.mark.parametrize(("n", "p"), [(50, 6), (3000, 6), (20, 300)])
def test_large_means_do_not_move_the_slopes(penalty, n, p):
    X, y = ordinary(n=n, p=p)
    shifted = rc.fit(X + 1e6, y + 1e6, penalty, 0.1)
    assert_allclose(shifted.coef, rc.fit(X, y, penalty, 0.1).coef, atol=1e-8)


@pytest.mark.parametrize("p", [6, 300])
@pytest.mark.parametrize("lam", [0, 0.1])
def test_a_column_constant_up_to_rounding_gets_exactly_zero(penalty, p, lam):
    X, y = ordinary(p=p)
    constants = np.column_stack([np.full(50, 0.1), np.resize([0.3, 0.1 + 0.2], 50)])
    fit = rc.fit(np.hstack([X, constants]), y, penalty, lam, standardize=True)
    assert fit.coef[p:].tolist() == [0, 0]
    assert_allclose(fit.coef[:p], rc.fit(X, y, penalty, lam, standardize=True).coef, atol=1e-10)


def test_standardising_removes_units_even_of_1e_minus_20(penalty):
    X, y = ordinary()
    units = np.array([1e-20, 1e20, 1, 1e-9, 1e9, 3])
    fit = rc.fit(X * units, y, penalty, 0.1, standardize=True)
    by_hand = rc.fit(X / X.std(axis=0), y, penalty, 0.1)
    assert fit.coef[0] != 0
    assert_allclose(fit.coef * units * X.std(axis=0), by_hand.coef, atol=1e-12)


@pytest.mark.parametrize("n", [50, 6000])  # the larger adds up blocks of rows
def test_a_column_constant_within_one_fold_drops_out_of_that_fold(penalty, n):
    X, y = ordinary(n=n)
    folds = rc.k_folds(n)
    X[folds[0][0], 0] = 1e6 + 0.1
    cv = rc.cross_validate(X, y, penalty, folds, [1e-4, 0], standardize=True)
    assert not cv.fold_paths[0].coefs[:, 0].any()
    assert cv.fold_paths[1].coefs[:, 0].all()


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "int64", "float16", "float32", "bool"])
def test_every_numeric_type_is_fitted_as_float64(penalty, dtype):
    rng = np.random.default_rng(0)
    X = (rng.integers(0, 3, (40, 3)) * (4e9 if dtype == "int64" else 60)).astype(dtype)
    y = X[:, 0] + (X[:, 1] > 0)
    fit = rc.fit(X, y, penalty, 0.01)
    assert fit.coef.any()
    assert_allclose(fit.coef, rc.fit(X.astype(float), y.astype(float), penalty, 0.01).coef)


def test_missing_values_take_the_training_mean(penalty):
    X, y = ordinary()
    X[::7, 0] = X[:, 5] = np.nan
    filled = np.nan_to_num(X)
    filled[::7, 0] = np.nanmean(X[:, 0])
    expected = rc.fit(filled, y, penalty, 0.1).predict(filled)
    for gappy in (X, pd.DataFrame(X).astype("Float64"), np.ma.masked_invalid(X)):
        fit = rc.fit(gappy, y, penalty, 0.1, impute=True)
        assert_allclose(fit.predict(gappy[:8]), expected[:8])


def test_one_row_gives_the_mean(penalty):
    fit = rc.fit([[1, 2]], [5], penalty, 0.1, standardize=True)
    assert (fit.intercept, fit.coef.tolist(), fit.converged) == (5, [0, 0], True)
