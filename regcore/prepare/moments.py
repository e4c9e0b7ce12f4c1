"""Means and centred cross-products of [X y]: all that squared loss needs to know of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Indices, every, row_dot
from regcore.prepare.checking import as_sample, require_usable

BLOCK_ROWS = 2048  # a block stays in the processor's cache between its copy and its product
LARGE_BLOCK = 20_000  # cells; a smaller block is copied sooner than it is inspected


@dataclass(frozen=True)
class Moments:
    """The last entry of `mean`, and the last row and column of `scatter`, belong to y."""

    n: float  # the number of rows, or their total weight
    mean: Array
    scatter: Array

    def __add__(self, other: "Moments") -> "Moments":
        """The moments of both sets of rows together (Chan, Golub and LeVeque)."""
        n = self.n + other.n
        shift = other.mean - self.mean
        scatter = np.multiply.outer(shift, shift * (self.n * other.n / n))
        scatter += self.scatter
        scatter += other.scatter
        return Moments(n, self.mean + shift * (other.n / n), scatter)

    @np.errstate(all="ignore")
    def squared_errors(self, intercepts: Array, coefs: Array) -> Array | None:
        """Each fit's mean squared error on these rows: the residuals' variance + their mean².

        None if the rows have gaps, or a fit is so close that rounding would blur its error.
        """
        weights = np.column_stack([-coefs, np.ones(len(coefs))])
        errors = row_dot(weights @ self.scatter, weights) / self.n
        errors += (weights @ self.mean - intercepts) ** 2
        terms = np.abs(weights) @ np.sqrt(np.abs(self.scatter.diagonal()) / self.n)
        return errors if every(errors > 1e-4 * terms**2) else None


def block_moments(X: ArrayLike, y: ArrayLike) -> Moments:
    """All that a block of rows has to send to be fitted: its count, means and cross-products."""
    sample = as_sample(X, y)
    with np.errstate(all="ignore"):
        summary = moments(sample.X, sample.y)
    require_usable(sample, summary.scatter.diagonal(), None)
    return summary


def moments(
    X: Array, y: Array, rows: Indices | None = None, weights: Array | None = None
) -> Moments:
    """The moments of the given rows, or of all of them. Their weights must be positive."""
    n, step = len(y if rows is None else rows), _block_rows(X)
    if weights is not None:
        rows = np.arange(n) if rows is None else rows
        runs = (rows[start : start + step] for start in range(0, n, step))
        return reduce(Moments.__add__, (_weighted(*select(X, y, r), weights[r]) for r in runs))
    if n <= step:
        return _unweighted(*((X, y) if rows is None else select(X, y, rows)))
    blocks = (slice(start, start + step) for start in range(0, n, step))
    parts = ((X[b], y[b]) if rows is None else select(X, y, rows[b]) for b in blocks)
    return reduce(Moments.__add__, (_unweighted(*part) for part in parts))


def _block_rows(X: Array) -> int:
    return max(BLOCK_ROWS, 16 * int(X.shape[1]))


def select(X: Array, y: Array, rows: Indices) -> tuple[Array, Array]:
    """X[rows] and y[rows]. A run of consecutive rows is read in place, without a copy."""
    first, last = int(rows[0]), int(rows[-1])
    if last - first + 1 == len(rows) and every(rows[1:] > rows[:-1]):
        return X[first : last + 1], y[first : last + 1]
    if X.flags.f_contiguous:  # `take` is faster than indexing, but only along the memory's grain
        return X.T.take(rows, axis=1).T, y[rows]
    return X.take(rows, axis=0) if X.flags.c_contiguous else X[rows], y[rows]


def _unweighted(X: Array, y: Array) -> Moments:
    """Measure from a point within the data, so that large means cannot swamp small variances.

    The first row is such a point, and leaves a constant column exactly zero. If every column
    reaches both sides of zero, then zero is one too, and X needs no copy.
    """
    n, p = X.shape
    origin = np.zeros(p + 1)
    origin[p] = y[0]
    if X.size > LARGE_BLOCK and _surrounds_zero(X[:32]):
        others = np.ones((2, n))
        np.subtract(y, y[0], out=others[0])
        products = np.empty((p + 2, p + 1))
        products[:p, :p], products[p:, :p] = X.T @ X, others @ X
        products[:p, p], products[p:, p] = products[p, :p], others @ others[0]
    else:
        origin[:p] = X[0]
        shifted = np.empty((n, p + 2), order="F" if X.strides[0] < X.strides[1] else "C")
        np.subtract(X, X[0], out=shifted[:, :p])
        np.subtract(y, y[0], out=shifted[:, p])
        shifted[:, -1] = 1
        products = (shifted.T @ shifted)[:, :-1]
    sums = products[-1]  # the products with a column of ones
    offset = sums / n
    return Moments(n, origin + offset, products[:-1] - offset[:, None] * sums)


def _weighted(X: Array, y: Array, weights: Array) -> Moments:
    """Measure from the heaviest row: a light one may lie far from the weighted mean."""
    heaviest, roots = weights.argmax(), np.sqrt(weights)
    origin = np.append(X[heaviest], y[heaviest])
    shifted = np.empty((len(y), len(origin)), order="F" if X.strides[0] < X.strides[1] else "C")
    np.subtract(X, origin[:-1], out=shifted[:, :-1])
    np.subtract(y, origin[-1], out=shifted[:, -1])
    shifted *= roots[:, None]
    total, sums = float(weights.sum()), roots @ shifted
    offset = sums / total
    return Moments(total, origin + offset, shifted.T @ shifted - offset[:, None] * sums)


def _surrounds_zero(X: Array) -> bool:
    return every(X.min(axis=0) <= 0) and every(X.max(axis=0) >= 0)


def moments_of_subsets(
    X: Array, y: Array, subsets: Sequence[Indices], weights: Array | None = None
) -> list[Moments]:
    """Moments of overlapping sets of rows, such as training folds, reading each row once."""
    n, p = X.shape
    blocks = _shared_blocks(subsets, n) if len(subsets) <= 60 and n * p * p > 200_000 else None
    if blocks is None:
        return [moments(X, y, rows, weights) for rows in subsets]
    # Shuffled blocks interleave, so they take turns: each stretch of X is then fetched once.
    step = _block_rows(X)
    parts = {members: moments(X, y, rows[:step], weights) for members, rows in blocks.items()}
    for start in range(step, max(map(len, blocks.values())), step):
        for members, rows in blocks.items():
            if start < len(rows):
                parts[members] += moments(X, y, rows[start : start + step], weights)
    return [
        reduce(Moments.__add__, (part for members, part in parts.items() if members >> k & 1))
        for k in range(len(subsets))
    ]


def _shared_blocks(subsets: Sequence[Indices], n: int) -> dict[int, Indices] | None:
    """Group the rows by the subsets that hold them: bit k of a key stands for subset k.

    None if a subset repeats a row, or if there are too many groups to save any work.
    """
    membership = np.zeros(n, np.min_scalar_type(1 << len(subsets)))
    for k, rows in enumerate(subsets):
        inside = np.zeros_like(membership)
        inside[rows] = 1 << k
        if np.count_nonzero(inside) < len(rows):
            return None
        membership |= inside
    blocks: dict[int, Indices] = {}
    while members := int(membership.max()):
        if len(blocks) == 3 * len(subsets):
            return None
        blocks[members] = rows = (membership == members).nonzero()[0]
        membership[rows] = 0
    return blocks
