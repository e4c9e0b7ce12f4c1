"""Coordinate descent, as in the textbook (Friedman, Hastie and Tibshirani, 2010)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle

from regcore.arrays import Array
from regcore.penalties.elastic_net import ElasticNet, soft_threshold
from regcore.solvers.textbook.start import checked_start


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
    X, y, coef = checked_start(X, y, ElasticNet(l1_ratio), lam, start)
    n, p = X.shape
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
