"""Find columns that restate the target: a copy in other units, its parts, or its factors."""

from itertools import product

import numpy as np
import pandas as pd

from regcore.arrays import Array, Mask
from regcore.study.columns import is_text, numbers

SAMPLE_ROWS, MOST_TERMS = 2000, 100
UNEXPLAINED = 1e-4  # an identity leaves less of the variance, however coarsely it was rounded
NEEDED = 6  # standard errors; a term that plays no part stays far below


def restating(frame: pd.DataFrame, target: str, features: list[str]) -> list[str]:
    """The features that give the target exactly, to within the digits that were written."""
    rows = np.random.default_rng(0).permutation(len(frame))[:SAMPLE_ROWS]
    sample = frame.iloc[rows]
    usable = [name for name in features if not is_text(sample[name]) or sample[name].nunique() == 2]
    if not usable:
        return []
    X, y = np.column_stack([numbers(sample[name]) for name in usable]), numbers(sample[target])
    found = np.zeros(len(usable), bool)
    with np.errstate(all="ignore"):
        # In logarithms, a product is a sum.
        for (Z, z_error), (w, w_error) in product(_forms(X), _forms(y[:, None])):
            while (terms := _terms(Z, z_error, w[:, 0], w_error[0], ~found)).any():
                found |= terms
    return [name for name, is_term in zip(usable, found, strict=True) if is_term]


def _forms(X: Array) -> list[tuple[Array, Array]]:
    """The columns and their logarithms, each with the variance that rounding gave it."""
    last_digit = np.zeros(X.shape[1])
    for decimals in range(10, -1, -1):
        fits = ~(np.abs(X - X.round(decimals)) > 1e-13 * np.abs(X)).any(axis=0)
        last_digit[fits] = 10.0**-decimals
    error = last_digit**2 / 12
    inverse_square = np.nansum(X**-2.0, axis=0) / np.isfinite(X).sum(axis=0)
    positive = ~(X <= 0).any(axis=0)
    return [(X, error), (np.where(positive, np.log(X), np.nan), error * inverse_square)]


def _terms(X: Array, x_error: Array, y: Array, y_error: float, allowed: Mask) -> Mask:
    terms = np.zeros(X.shape[1], bool)
    likeness = pd.DataFrame(X).corrwith(pd.Series(y), numeric_only=True).abs().to_numpy()
    columns = np.flatnonzero(allowed & np.isfinite(likeness))
    columns = columns[np.argsort(-likeness[columns])][:MOST_TERMS]
    # As many of the likeliest columns as leave enough complete rows to rule out a chance fit.
    complete = np.logical_and.accumulate(np.isfinite(X[:, columns] + y[:, None]), axis=1)
    count = np.count_nonzero(complete.sum(axis=0) >= 2 * np.arange(len(columns)) + 10)
    if not count:
        return terms
    columns, rows = columns[:count], complete[:, count - 1]
    X, y = X[rows][:, columns], y[rows] - y[rows].mean()
    scales = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    Z = (X - X.mean(axis=0)) / scales
    if not np.isfinite(Z).all() or not 0 < y.var() < np.inf:
        return terms
    solver = np.linalg.pinv(Z, rcond=1e-10)
    coef = solver @ y
    left = max(np.sum((y - Z @ coef) ** 2) / (len(y) - count - 1), 1e-14 * y.var())
    rounding = y_error + np.sum((coef / scales) ** 2 * x_error[columns]) + 1e-14 * y.var()
    if left <= min(2 * rounding, UNEXPLAINED * y.var()):
        terms[columns] = coef**2 > NEEDED**2 * left * np.sum(solver**2, axis=1)
    return terms
