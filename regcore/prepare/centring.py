"""Fill, centre and scale each training set by its own rows alone, and undo that afterwards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regcore.arrays import EPS, Array, Indices, every, nonzero_or_one, row_dot
from regcore.losses.logistic import LogLoss
from regcore.losses.squared import WIDE_COLUMNS, Quadratic
from regcore.prepare.checking import Sample, require_finite, require_usable
from regcore.prepare.moments import Moments, moments, moments_of_subsets

STACK_CELLS = 2_000_000  # how many Gram entries are held at once


@dataclass(frozen=True)
class Scaling:
    """Solvers see (column − centre) × gain. One row per problem; the last entry is for y."""

    mean: Array
    centre: Array
    gain: Array  # zero for a constant column, which then drops out exactly

    def to_caller_units(self, coefs: Array, tied: bool = False) -> tuple[Array, Array]:
        """Intercepts and coefficients for the columns as they were given.

        A penalty that ties coefficients together may give one even to a constant column.
        """
        gain = self.gain[:, None, :-1]
        if tied and not gain.all():
            real = np.abs(coefs) > 1e-12 * np.abs(coefs).max(axis=-1, keepdims=True)
            gain = np.where(gain == 0, real, gain)
        coefs = coefs * gain
        coefs += 0.0  # turns −0.0 into 0.0
        return self.centre[:, -1:] - row_dot(coefs, self.centre[:, None, :-1]), coefs


def scaling_for(mean: Array, variance: Array, intercept: bool, standardize: bool) -> Scaling:
    sd = np.sqrt(np.maximum(variance, 0))
    varies = sd > 4 * EPS * np.abs(mean)  # relative, so that a column of scale 1e-20 survives
    gain = varies.astype(np.float64) if intercept else np.ones_like(mean)
    if standardize:
        np.divide(1, sd[:, :-1], out=gain[:, :-1], where=varies[:, :-1])
    return Scaling(mean, mean if intercept else np.zeros_like(mean), gain)


def gram_of_moments(
    parts: Sequence[Moments], intercept: bool, standardize: bool
) -> tuple[Array, Scaling]:
    """The scaled Gram matrices of [X y]."""
    mean = np.array([part.mean for part in parts])
    gram = np.array([part.scatter / part.n for part in parts])
    scaling = scaling_for(mean, gram.diagonal(0, 1, 2), intercept, standardize)
    if not intercept:
        gram += mean[:, :, None] * mean[:, None, :]
    if standardize or not every(scaling.gain):
        gram *= scaling.gain[:, :, None]
        gram *= scaling.gain[:, None, :]
    return gram, scaling


def fill_with_means(X: Array, weights: Array | None = None) -> Array:
    """Replace each NaN by its column's mean, or by 0 where the whole column is missing."""
    if every(np.isfinite(X)):
        return X
    missing = np.isnan(X)
    present = np.where(missing, 0, X)
    require_finite(present, "X")
    # Measuring from a real entry fills a constant column with exactly that constant.
    first = present[missing.argmin(axis=0), np.arange(X.shape[1])]
    counts = np.ones(len(X)) if weights is None else weights
    total = counts @ np.where(missing, 0, X - first)
    return np.where(missing, first + total / nonzero_or_one(counts @ ~missing), X)


def training_rows(
    sample: Sample, rows: Indices | None, impute: bool
) -> tuple[Array, Array, Array | None]:
    """X, y and any weights, which are scaled to a mean of 1."""
    chosen = slice(None) if rows is None else rows
    X, weights = sample.X[chosen], None
    if sample.weights is not None:
        weights = sample.weights[chosen] / sample.weights[chosen].mean()
    return (fill_with_means(X, weights) if impute else X), sample.y[chosen], weights


def scaled_rows(
    X: Array, y: Array, intercept: bool, standardize: bool, weights: Array | None = None
) -> tuple[Array, Scaling]:
    """[X y] as the solvers see it. Weights, of mean 1, shape only the centres and scales."""
    table = np.empty((len(y), X.shape[1] + 1), order="F")
    table[:, :-1], table[:, -1] = X, y
    first = table[0 if weights is None else weights.argmax()].copy()
    with np.errstate(all="ignore"):
        table -= first
        offset = table.mean(axis=0) if weights is None else weights @ table / len(y)
        table -= offset
        weighted = table if weights is None else table * weights[:, None]
        variance = np.einsum("ij,ij->j", table, weighted) / len(y)
        scaling = scaling_for((first + offset)[None], variance[None], intercept, standardize)
    require_usable(Sample(X, y), variance, None)
    if not intercept:
        table[:, :-1], table[:, -1] = X, y
    table *= scaling.gain
    return table, scaling


def _root_of_gram(
    sample: Sample, rows: Indices | None, intercept: bool, standardize: bool, impute: bool
) -> tuple[Array, Scaling]:
    """Each scaled row of [X y] times √(w/Σw): weighted least squares is then the plain kind."""
    X, y, weights = training_rows(sample, rows, impute)
    table, scaling = scaled_rows(X, y, intercept, standardize, weights)
    table /= np.sqrt(len(y))
    if weights is not None:
        table *= np.sqrt(weights)[:, None]
    return table, scaling


def prepare(
    sample: Sample,
    subsets: Sequence[Indices] | None = None,
    intercept: bool = True,
    standardize: bool = False,
    impute: bool = False,
    known: Sequence[Moments] | None = None,
) -> Iterator[tuple[Quadratic, Scaling]]:
    """One problem for each subset of rows (or for all rows), in stacks that fit in memory."""
    n, p = sample.X.shape
    training = _training_sets(sample, subsets)
    if p > max(n, WIDE_COLUMNS):
        for rows in training:
            table, scaling = _root_of_gram(sample, rows, intercept, standardize, impute)
            yield Quadratic.from_rows(table[:, :-1], table[:, -1], form_gram=False), scaling
        return
    step = max(1, STACK_CELLS // (p * p))
    for start in range(0, len(training), step):
        some = slice(start, start + step)
        parts = list(known[some]) if known else None
        yield _stack(sample, training[some], parts, intercept, standardize, impute)


def prepare_logistic(
    sample: Sample,
    subsets: Sequence[Indices] | None = None,
    intercept: bool = True,
    standardize: bool = False,
    impute: bool = False,
) -> Iterator[tuple[LogLoss, Scaling]]:
    for rows in _training_sets(sample, subsets):
        X, y, weights = training_rows(sample, rows, impute)
        if y.min() == y.max():
            raise ValueError("y has only one class among the training rows of a fold or resample")
        table, scaling = scaled_rows(X, np.zeros(len(y)), intercept, standardize, weights)
        yield LogLoss(table[:, :-1], y, intercept, weights=weights), scaling


def prepare_moments(
    total: Moments, intercept: bool, standardize: bool
) -> tuple[Quadratic, Scaling]:
    """The problem of rows that are no longer at hand."""
    gram, scaling = gram_of_moments([total], intercept, standardize)
    return Quadratic.from_gram(gram, _stand_in_rows(gram[0])), scaling


def _training_sets(sample: Sample, subsets: Sequence[Indices] | None) -> Sequence[Indices | None]:
    """The subsets, which must hold no row of weight zero; or else all rows that count."""
    if subsets is not None:
        return subsets
    return [
        None if sample.weights is None or every(sample.weights) else np.flatnonzero(sample.weights)
    ]


def _stack(
    sample: Sample,
    training: Sequence[Indices | None],
    parts: list[Moments] | None,
    intercept: bool,
    standardize: bool,
    impute: bool,
) -> tuple[Quadratic, Scaling]:
    subsets = [rows for rows in training if rows is not None]
    with np.errstate(all="ignore"):  # NaN and overflow are reported below, by name
        X, y, w = sample.X, sample.y, sample.weights
        parts = parts or (
            moments_of_subsets(X, y, subsets, w) if subsets else [moments(X, y, weights=w)]
        )
        for k, rows in enumerate(training):
            # Only sets with gaps are redone, so a gap elsewhere cannot even change the rounding.
            if impute and not np.isfinite(parts[k].mean).all():
                X, y, w = training_rows(sample, rows, impute)
                parts[k] = moments(X, y, weights=w)
        gram, scaling = gram_of_moments(parts, intercept, standardize)
    variance = np.array([part.scatter.diagonal() for part in parts])
    if not (every(variance > 1e-280) and every(gram.diagonal(0, 1, 2) + variance < 1e280)):
        for rows, spread in zip(training, variance, strict=True):
            require_usable(sample, spread, rows, impute)

    tables: dict[int, Array] = {}

    def rows_of(k: int) -> tuple[Array, Array]:
        if k not in tables:
            tables[k] = _root_of_gram(sample, training[k], intercept, standardize, impute)[0]
        return tables[k][:, :-1], tables[k][:, -1]

    return Quadratic.from_gram(gram, rows_of), scaling


def _stand_in_rows(gram: Array) -> Callable[[Any], tuple[Array, Array]]:
    """A square root of the Gram matrix of [X y] serves wherever a solver asks for rows."""

    def rows(_: int) -> tuple[Array, Array]:
        size = np.sqrt(gram.diagonal())
        strengths, directions = np.linalg.eigh(gram / np.outer(*[nonzero_or_one(size)] * 2))
        strengths[strengths < 8 * EPS * len(gram) * strengths[-1]] = 0
        root = (directions * np.sqrt(strengths)).T * size
        return root[:, :-1], root[:, -1]

    return rows
