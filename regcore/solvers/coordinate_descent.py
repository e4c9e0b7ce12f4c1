"""Coordinate descent, as in the textbook (Friedman, Hastie and Tibshirani, 2010)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from regcore.arrays import Array
from regcore.inputs import as_number, as_sample, require_finite
from regcore.penalties.elastic_net import soft_threshold


@dataclass(frozen=True)
class CoordinateStep:
    """One update, with its arithmetic."""

    column: int
    old: float
    correlation: float  # of the column with the partial residual
    thresholded: float
    divisor: float
    new: float
    coef: Array


def coordinate_descent(
    X: Array,
    y: Array,
    lam: float,
    l1_ratio: float = 1.0,
    start: Array | None = None,
    order: Iterable[int] | None = None,
) -> Iterator[CoordinateStep]:
    """Minimise SSE/(2n) + λ·elastic net over one coefficient at a time, without end.

    There is no intercept, so centre X and y first. `order` gives the columns to visit;
    by default, all of them in turn.
    """
    X, y = _checked(X, y, lam, l1_ratio, start)
    n, p = X.shape
    coef = np.zeros(p) if start is None else np.array(start, dtype=float)
    residual = y - X @ coef
    s = (X * X).mean(axis=0)
    for j in cycle(range(p)) if order is None else order:
        old = coef[j]
        partial = residual + X[:, j] * old  # 1. add the column back
        correlation = X[:, j] @ partial / n  # 2. correlate
        thresholded = float(soft_threshold(correlation, lam * l1_ratio))  # 3. threshold
        divisor = s[j] + lam * (1 - l1_ratio)
        coef[j] = thresholded / divisor if divisor else 0.0  # 4. divide
        residual = partial - X[:, j] * coef[j]  # 5. subtract
        yield CoordinateStep(j, old, correlation, thresholded, divisor, coef[j], coef.copy())


def _checked(
    X: Array, y: Array, lam: float, l1_ratio: float, start: Array | None
) -> tuple[Array, Array]:
    sample = as_sample(X, y)
    require_finite(sample.X, "X")
    as_number(lam, "lam")
    as_number(l1_ratio, "l1_ratio", 0, 1)
    if start is not None and np.shape(start) != sample.X.shape[1:]:
        raise ValueError(f"start needs one value for each of the {sample.X.shape[1]} columns")
    return sample.X, sample.y
