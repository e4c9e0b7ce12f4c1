"""Right answers in any style pass, and each known mistake is named."""

import inspect
import re

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import regcore as rc
from regcore.exercises import NAMES, child, solutions, starter

SOURCE = inspect.getsource(solutions)


def fault(name, function):
    return child.attempt(name, function)[1]


def ridge_by_stacking(X, y, lam):
    n, p = X.shape
    A = np.block([[np.ones((n, 1)), X], [np.zeros((p, 1)), np.sqrt(n * lam) * np.eye(p)]])
    b = np.linalg.lstsq(A, np.r_[y, np.zeros(p)], rcond=None)[0]
    return [b[0], list(b[1:])]


def lasso_without_centring(X, y, lam):
    b0, b = 0.0, np.zeros(X.shape[1])
    for _ in range(500):
        for j in reversed(range(len(b))):
            b0 = np.mean(y - X @ b)
            z = X[:, j] @ (y - b0 - X @ b + X[:, j] * b[j])
            b[j] = (z - np.clip(z, -len(y) * lam, len(y) * lam)) / (X[:, j] @ X[:, j])
    return b0, b


def lasso_sharing_duplicates(X, y, lam):
    distinct, which, counts = np.unique(X, axis=1, return_inverse=True, return_counts=True)
    intercept, coef = solutions.lasso(distinct, y, lam)
    return intercept, (coef / counts)[which.ravel()]


def folds_from_lists(dates, k, h, size):
    days = sorted(set(dates))
    for left in range(k, 0, -1):
        start = len(days) - left * size
        parts = days[: start - h + 1], days[start : start + size]
        yield [[i for day in part for i, d in enumerate(dates) if d == day] for part in parts]


def fitted(model):
    return model.intercept_, model.coef_


@pytest.mark.parametrize(
    ("name", "function"),
    [
        *((name, getattr(solutions, name)) for name in NAMES),
        ("ridge", ridge_by_stacking),
        ("ridge", lambda X, y, lam: fitted(Ridge(len(y) * lam).fit(X, y))),
        ("lasso", lambda X, y, lam: fitted(Lasso(lam).fit(X, y))),
        ("lasso", lasso_without_centring),
        ("lasso", lasso_sharing_duplicates),
        ("soft_threshold", lambda z, t: z - np.clip(z, -t, t)),
        ("time_folds", folds_from_lists),
    ],
)
def test_right_answers_pass(name, function):
    assert fault(name, function) == ""


UPDATE = "soft_threshold(c, lam) / s[j]"
RANKS = "np.unique(dates, return_inverse=True)"
RETURN = "return y.mean() - X.mean(axis=0) @ coef, coef"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("ridge", "n * lam", "lam", "a missing n"),
        ("ridge", "n * lam", "2 * n * lam", "a factor of 2"),
        ("ridge", "n * lam", "n * n * lam", "an extra n"),
        ("ridge", "X - X.mean(axis=0), y", "X, y", "not centred"),
        ("ridge", "np.eye(p)", "np.diag(X.var(axis=0))", "standardised"),
        ("ridge", RETURN, "return y.mean(), coef", "a wrong intercept"),
        ("ridge", RETURN, "return coef", "the pair"),
        ("ridge", RETURN, "return 0, coef[:, None]", "shape (6,)"),
        ("ridge", RETURN, "return np.nan, coef", "NaN"),
        ("ridge", RETURN, "pass", "returns None"),
        ("ridge", "n, p = X.shape", "n, p = X.shape; y -= 1", "modifies its input y"),
        ("lasso", UPDATE, "soft_threshold(c * n, lam) / (n * s[j])", "a missing n"),
        ("lasso", UPDATE, "soft_threshold(c, lam) / (n * s[j])", "a missing n"),
        ("lasso", "residual / n", "residual", "a missing n"),
        ("lasso", UPDATE, "soft_threshold(c, lam)", "no division by s"),
        ("lasso", UPDATE, "soft_threshold(c + (1 - s[j]) * coef[j], lam)", "no division by s"),
        ("lasso", UPDATE, "soft_threshold(c, lam / s[j])", "only the threshold"),
        ("lasso", UPDATE, "soft_threshold(c / s[j], lam)", "before thresholding"),
        ("lasso", "np.flatnonzero(s > 0)", "range(p)", "constant column"),
        ("lasso", "10_000", "1", "Not optimal"),
        ("soft_threshold", "np.sign(c) * ", "", "a lost sign"),
        ("soft_threshold", "lam, 0)", "lam, -9)", "crossing zero"),
        ("soft_threshold", "np.maximum(np.abs(c) - lam, 0)", "abs(c) * (abs(c) > lam)", "hard"),
        ("time_folds", "rank + horizon <= start", "rank < start", "leaked labels"),
        ("time_folds", "rank + horizon <= start", "rank != start", "leaked labels"),
        ("time_folds", "horizon <= start", "horizon < start", "should train"),
        ("time_folds", RANKS, "dates, np.arange(len(dates))", "by rows rather than dates"),
        ("time_folds", "rank + horizon <= start", "dates + horizon <= distinct[start]", "calendar"),
    ],
)
def test_mistakes_are_named(name, old, new, message):
    assert old in SOURCE
    names = {}
    exec(SOURCE.replace(old, new).replace("10_000", "300"), names)
    assert message in fault(name, names[name])


@pytest.mark.parametrize(("name", "penalty"), [("ridge", rc.Ridge()), ("lasso", rc.Lasso())])
def test_a_penalised_intercept_is_named(name, penalty):
    def solve(X, y, lam):
        b = rc.fit(np.c_[np.ones(len(y)), X], y, penalty, lam, intercept=False).coef
        return b[0], b[1:]

    assert "a penalised intercept" in fault(name, solve)


def test_the_starter_has_the_solutions_signatures_and_a_true_example():
    for name in NAMES:
        signatures = [inspect.signature(getattr(module, name)) for module in (starter, solutions)]
        assert signatures[0] == signatures[1]
    shown = re.findall(r"\[[\d, ]+\]", starter.time_folds.__doc__)
    assert shown == [
        str(r.tolist()) for f in solutions.time_folds(np.arange(8), 2, 2, 2) for r in f
    ]


@pytest.mark.parametrize("sweeps", [5, 30, 100])
def test_a_lasso_that_stops_after_a_fixed_few_sweeps_fails(sweeps):
    exec(SOURCE.replace("range(10_000)", f"range({sweeps})"), hasty := {})
    assert fault("lasso", hasty["lasso"])
