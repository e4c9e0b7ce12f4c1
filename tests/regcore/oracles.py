"""Answers that owe nothing to regcore: optimality judged from the rows, and output of R."""

import json
from pathlib import Path

import numpy as np


def kkt_violation(X, y, coef, lam, a, *, intercept=True, standardize=False):
    """The worst broken optimality condition, in units where every column and y have size 1."""
    X, y, coef = (np.asarray(v, dtype=np.longdouble) for v in (X, y, coef))
    scale = X.std(axis=0) if standardize else np.ones(X.shape[1])
    if intercept:
        X, y = X - X.mean(axis=0), y - y.mean()
    X, coef = X / scale, coef * scale
    pull = X.T @ (y - X @ coef) / len(y) - lam * (1 - a) * coef
    broken = np.where(coef == 0, np.abs(pull) - lam * a, np.abs(pull - lam * a * np.sign(coef)))
    size = np.sqrt((X**2).mean(axis=0))
    return float((broken / np.where(size > 0, size, 1)).max() / np.sqrt((y**2).mean()))


def assert_optimal(X, y, fits, a, tol=1e-10, **options):
    """`fits` is a path or a list of fits; at least one must be more than the mean."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    assert any(fit.coef.any() for fit in fits)
    for fit in fits:
        assert fit.converged
        assert kkt_violation(X, y, fit.coef, fit.lam, a, **options) <= tol, f"λ = {fit.lam}"
        if options.get("intercept", True):
            terms = np.abs(y).mean() + np.abs(X).mean(axis=0) @ np.abs(fit.coef)
            assert abs(np.mean(y - X @ fit.coef) - fit.intercept) <= 1e-13 * terms
        else:
            assert fit.intercept == 0


def objective(X, y, coef, lam, a):
    """At the best intercept."""
    penalty = a * np.abs(coef).sum() + (1 - a) * (coef @ coef) / 2
    return np.var(y - X @ coef) / 2 + lam * penalty


def ridge_by_stacking(X, y, lam):
    """Least squares with √(nλ)·I under the centred X."""
    n, p = X.shape
    stacked = np.vstack([X - X.mean(axis=0), np.sqrt(n * lam) * np.eye(p)])
    return np.linalg.lstsq(stacked, np.r_[y - y.mean(), np.zeros(p)], rcond=1e-15)[0]


def r_output():
    return json.loads((Path(__file__).parent / "reference" / "r_diabetes.json").read_text())
