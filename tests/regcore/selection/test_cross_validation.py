import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import regcore as rc
from regcore.data import factor_panel
from tests.regcore.oracles import assert_optimal
from tests.regcore.samples import HARD, ordinary

each_mix = pytest.mark.parametrize("a", [0, 0.5, 1])
LAMS = [0.05, 1, 0.2]


@each_mix
@pytest.mark.parametrize(("n", "p"), [(43, 6), (3000, 10), (20, 300)])
@pytest.mark.parametrize("kind", ["shuffled", "rolling", "bootstrap"])
def test_each_fold_is_optimal_on_its_own_rows_and_scored_on_the_rest(a, n, p, kind):
    X, y = ordinary(n=n, p=p)
    drawn = np.random.default_rng(0).integers(n // 2, size=(2, n))
    folds = {
        "shuffled": rc.k_folds(n, 3),
        "rolling": rc.time_folds(np.arange(n), 3, horizon=2, window=n // 2),
        "bootstrap": [(rows, np.arange(n // 2, n)) for rows in drawn],
    }[kind]
    cv = rc.cross_validate(X, y, rc.ElasticNet(a), iter(folds), LAMS, standardize=True)
    assert cv.lams.tolist() == LAMS
    for (train, rest), path, errors in zip(folds, cv.fold_paths, cv.fold_errors, strict=True):
        assert_optimal(X[train], y[train], path, a, standardize=True)
        assert_allclose(errors, ((path.predict(X[rest]) - y[rest]) ** 2).mean(axis=1))
    assert_allclose(cv.mean, np.average(cv.fold_errors, 0, [len(rest) for _, rest in folds]))


@pytest.mark.parametrize("a", [0.5, 1])
@pytest.mark.parametrize("make", HARD)
def test_hard_cases_are_optimal_in_every_fold(make, a):
    X, y = make(1)
    folds, lams = rc.k_folds(len(y), 3), rc.lam_max(X, y, rc.Lasso()) * np.geomspace(1, 1e-5, 5)
    cv = rc.cross_validate(X, y, rc.ElasticNet(a), folds, lams)
    for (train, _), path in zip(folds, cv.fold_paths, strict=True):
        assert_optimal(X[train], y[train], path, a, tol=1e-8)


@each_mix
@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize(("n_assets", "window"), [(3, None), (3, 15), (150, None)])
def test_nothing_after_a_folds_cut_off_reaches_its_fit(a, missing, n_assets, window):
    data, rng = factor_panel(80, n_assets, horizon=5, missing=missing), np.random.default_rng(1)
    folds = rc.time_folds(data.dates, 3, data.horizon, window=window)

    def fold_path(X, y, k):
        cv = rc.cross_validate(X, y, rc.ElasticNet(a), folds, [0.1, 0.01, 0.001], standardize=True)
        return np.column_stack([cv.fold_paths[k].intercepts, cv.fold_paths[k].coefs])

    for k, (_, validation) in enumerate(folds):
        before, X, y = fold_path(data.X, data.y, k), data.X.copy(), data.y.copy()
        matures, today = data.dates + data.horizon, data.dates[validation].min()
        unknown = matures > today
        assert (data.dates[unknown] < today).any()  # rows of the past, with labels still open
        y[unknown] = 1e6 * rng.normal(size=unknown.sum())
        X[unknown] = 1e6 * rng.normal(size=X[unknown].shape)
        assert_array_equal(fold_path(X, y, k), before)
        X[-1, 0] = X[validation[0], 1] = np.nan
        assert_array_equal(fold_path(X, y, k), before)
        y[matures == today] += 1
        assert np.abs(fold_path(X, y, k) - before).max() > 1e-3


@each_mix
def test_sealed_rows_affect_nothing_not_even_the_grid(a):
    X, y = ordinary()
    folds = rc.time_folds(np.arange(40), 3)
    before = rc.cross_validate(X, y, rc.ElasticNet(a), folds)
    X[40:], y[40:] = np.nan, 1e9
    after = rc.cross_validate(X, y, rc.ElasticNet(a), folds)
    assert_array_equal(after.lams, before.lams)
    assert_array_equal(after.fold_errors, before.fold_errors)


def test_gaps_are_filled_from_the_training_rows():
    X, y = ordinary()
    X[::4, 0] = np.nan
    train, rest = np.arange(30), np.arange(30, 50)
    filled = np.where(np.isnan(X), np.nanmean(X[train], axis=0), X)
    gappy, full = (
        rc.cross_validate(pd.DataFrame(table), y, rc.Lasso(), [(train, rest)], LAMS)
        for table in (X, filled)
    )
    assert_allclose(gappy.mean, full.mean)
    assert gappy.names == gappy.fold_paths[0].names == tuple("012345")


def test_leave_one_out_with_more_columns_than_rows_keeps_its_error():
    X, y = ordinary(n=12, p=30)
    cv = rc.cross_validate(X, y, rc.Ridge(), rc.k_folds(12, 12), [1e-9])
    assert cv.mean[0] > 0.1 * y.var()


@each_mix
def test_one_fold_may_have_constant_y(a):
    X, y = ordinary()
    folds = rc.k_folds(50)
    y[folds[0][0]] = 7
    cv = rc.cross_validate(X, y, rc.ElasticNet(a), folds)
    assert not cv.fold_paths[0].coefs.any()
    assert np.isfinite(cv.mean).all()


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        (5, "folds must be"),
        ([], "folds is empty"),
        ([([0, 1], [])], r"folds\[0\] has an empty"),
        ([([0, 1], [1, 2])], "in both"),
        ([([0, 1], [50])], "from 0 to 49"),
        ([([0, 1], [-1])], "from 0 to 49"),
    ],
)
def test_bad_folds_are_named(folds, message):
    with pytest.raises(ValueError, match=message):
        rc.cross_validate(*ordinary(), rc.Lasso(), folds)
