"""Each shortcut against the plain calculation that it stands in for."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import regcore as rc
from regcore.losses.squared import Quadratic
from regcore.prepare.moments import moments_of_subsets
from regcore.solvers.fast import homotopy
from tests.regcore.oracles import assert_optimal, kkt_violation
from tests.regcore.samples import HARD, ordinary


def tall(n=13_000, p=12):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, X @ rng.normal(size=p), rng.normal(size=n)


@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray, lambda X: X[:, ::-1]])
@pytest.mark.parametrize("jump", [0, 1e7])
@pytest.mark.parametrize("k", [3, 25])
def test_moments_of_folds_match_the_rows(layout, jump, k):
    X, signal, _ = tall()
    X[:, 0] = 0
    X[4096:, 1] += jump  # only the first blocks surround zero
    X, y = layout(X), signal + 1e6
    subsets = [rows for fold in rc.k_folds(len(y), k) for rows in fold] + [np.arange(5000, 9000)]
    for chosen in (subsets[:-1], subsets[-2:], [np.array([0, 0, 2]), subsets[0]]):
        for rows, found in zip(chosen, moments_of_subsets(X, y, chosen), strict=True):
            table = np.column_stack([X, y])[rows]
            size = table.std(axis=0) + 1e-100
            assert found.n == len(rows)
            assert_allclose(found.mean, table.mean(axis=0), rtol=1e-12, atol=1e-13)
            error = found.scatter / found.n - np.cov(table.T, bias=True)
            assert np.abs(error / np.outer(size, size)).max() < 1e-9


@pytest.mark.parametrize("noise", [1, 0.05, 1e-6])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("flaw", ["none", "gap", "large means", "twins"])
def test_tall_folds_are_scored_as_their_rows_would_be(noise, intercept, flaw):
    X, signal, errors = tall(6000)
    y = signal + noise * errors
    if flaw == "gap":
        X[-1, 0] = np.nan
    elif flaw == "large means":
        X += 1e3
    elif flaw == "twins":
        X[:, 0] = X[:, 1] + 1e-4 * X[:, 0]
    for folds in (rc.k_folds(len(y), 3), rc.time_folds(np.arange(len(y)), 3, horizon=5)):
        cv = rc.cross_validate(X, y, rc.Ridge(), folds, [1, 1e-3, 0], intercept=intercept)
        for (_, rows), path, found in zip(folds, cv.fold_paths, cv.fold_errors, strict=True):
            assert_allclose(found, ((path.predict(X[rows]) - y[rows]) ** 2).mean(axis=1), rtol=1e-6)


def test_a_stack_takes_the_same_knots_as_its_problems_alone():
    samples = [ordinary(seed, n=30, p=20, r=0.9) for seed in range(6)]
    tables = [np.column_stack(sample) - np.column_stack(sample).mean(axis=0) for sample in samples]
    stack = Quadratic.from_gram(np.array([table.T @ table / 30 for table in tables]), None)
    with np.errstate(all="ignore"):
        together = homotopy.follow(stack, 1e-4)
        each = [homotopy.follow(stack.one(k), 1e-4) for k in range(6)]
    assert max(alone.knots.size for alone in each) > 28  # columns leave, and the buffers grow
    for k, alone in enumerate(each):
        real = np.isfinite(together.knots[k])
        assert_array_equal(alone.columns[0], together.columns[k, real])
        assert_allclose(alone.knots[0], together.knots[k, real], rtol=1e-7)
        for coef in (
            found.coefs(np.array([1e-4]))[i, 0] for found, i in ((alone, 0), (together, k))
        ):
            assert kkt_violation(*samples[k], coef, 1e-4, 1) < 1e-10


@pytest.mark.parametrize("make", HARD)
def test_ridge_on_many_hard_columns(make):
    X, y = make(0)
    X = np.column_stack([X, np.random.default_rng(0).normal(size=(len(y), 16))])
    for lams in ([10, 0.1], [1e-8]):
        assert_optimal(X, y, rc.path(X, y, rc.Ridge(), lams), 0, tol=1e-8)
