"""Means and centred cross-products of [X y]: all that squared loss needs to know of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from regcore.arrays import Array, Indices

BLOCK_ROWS = 1024  # a block stays in the processor's cache between its copy and its product


@dataclass(frozen=True)
class Moments:
    """The last entry of `mean`, and the last row and column of `scatter`, belong to y."""

    n: int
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


def moments(X: Array, y: Array, rows: Indices | None = None) -> Moments:
    """The moments of the given rows, or of all of them."""
    n, step = len(y if rows is None else rows), max(BLOCK_ROWS, 16 * X.shape[1])
    blocks = (slice(start, start + step) for start in range(0, n, step))
    parts = (block if rows is None else as_slice(rows[block]) for block in blocks)
    return reduce(Moments.__add__, (_block_moments(X[part], y[part]) for part in parts))


def as_slice(rows: Indices) -> Indices | slice:
    """A run of consecutive rows can be read in place, without a copy."""
    first, last = rows[0], rows[-1]
    is_run = last - first + 1 == len(rows) and (rows[1:] > rows[:-1]).all()
    return slice(first, last + 1) if is_run else rows


def _block_moments(X: Array, y: Array) -> Moments:
    # Measuring from the first row keeps large means from swamping small variances,
    # and leaves a constant column exactly zero. A column of ones yields the sums.
    n, p = X.shape
    shifted = np.empty((n, p + 2), order="F" if X.strides[0] < X.strides[1] else "C")
    np.subtract(X, X[0], out=shifted[:, :p])
    np.subtract(y, y[0], out=shifted[:, p])
    shifted[:, -1] = 1
    products = shifted.T @ shifted
    offset = products[-1, :-1] / n
    scatter = products[:-1, :-1] - np.multiply.outer(offset, products[-1, :-1])
    offset[:p] += X[0]
    offset[p] += y[0]
    return Moments(n, offset, scatter)


def moments_of_subsets(X: Array, y: Array, subsets: Sequence[Indices]) -> list[Moments]:
    """Moments of overlapping sets of rows, such as training folds, reading each row once."""
    n, p = X.shape
    if len(subsets) <= 20 and n * p * p > 200_000:
        # Rows that belong to the same subsets form a block; each subset is a sum of blocks.
        counts = [np.bincount(rows, minlength=n) for rows in subsets]
        membership = sum((count << k for k, count in enumerate(counts)), np.zeros(n, np.intp))
        patterns = np.flatnonzero(np.bincount(membership)[1:]) + 1 if _no_repeats(counts) else None
        if patterns is not None and len(patterns) <= 3 * len(subsets):
            blocks = {b: moments(X, y, np.flatnonzero(membership == b)) for b in patterns}
            return [
                reduce(Moments.__add__, (block for b, block in blocks.items() if b >> k & 1))
                for k in range(len(subsets))
            ]
    return [moments(X, y, rows) for rows in subsets]


def _no_repeats(counts: Sequence[Indices]) -> bool:
    return all(count.max() <= 1 for count in counts)
