"""Fill, centre and scale each training set by its own rows alone, and undo that afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regcore.arrays import EPS, Array, Indices, Mask, every, row_dot
from regcore.losses.logistic import LogLoss
from regcore.losses.squared import WIDE_COLUMNS, Quadratic
from regcore.prepare.checking import Sample, require_finite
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


def fill_with_means(X: Array) -> Array:
    """Replace each NaN by its column's mean, or by 0 where the whole column is missing."""
    if every(np.isfinite(X)):
        return X
    missing = np.isnan(X)
    present = np.where(missing, 0, X)
    require_finite(present, "X")
    # Measuring from a real entry fills a constant column with exactly that constant.
    first = present[missing.argmin(axis=0), np.arange(X.shape[1])]
    total = np.where(missing, 0, X - first).sum(axis=0)
    return np.where(missing, first + total / np.maximum((~missing).sum(axis=0), 1), X)


def training_rows(sample: Sample, rows: Indices | None, impute: bool) -> tuple[Array, Array]:
    X, y = (sample.X, sample.y) if rows is None else (sample.X[rows], sample.y[rows])
    return (fill_with_means(X) if impute else X), y


def scaled_rows(X: Array, y: Array, intercept: bool, standardize: bool) -> tuple[Array, Scaling]:
    """[X y] as the solvers see it."""
    table = np.empty((len(y), X.shape[1] + 1), order="F")
    table[:, :-1], table[:, -1] = X, y
    first = table[0].copy()
    with np.errstate(all="ignore"):
        table -= first
        offset = table.mean(axis=0)
        table -= offset
        variance = np.einsum("ij,ij->j", table, table) / len(y)
        scaling = scaling_for((first + offset)[None], variance[None], intercept, standardize)
    require_usable(Sample(X, y), variance, None)
    if not intercept:
        table[:, :-1], table[:, -1] = X, y
    table *= scaling.gain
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
    training: Sequence[Indices | None] = [None] if subsets is None else subsets
    if p > max(n, WIDE_COLUMNS):
        for rows in training:
            table, scaling = scaled_rows(
                *training_rows(sample, rows, impute), intercept, standardize
            )
            table /= np.sqrt(len(table))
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
    for rows in [None] if subsets is None else subsets:
        X, y = training_rows(sample, rows, impute)
        if y.min() == y.max():
            raise ValueError("y has only one class among the training rows of a fold or resample")
        table, scaling = scaled_rows(X, np.zeros(len(y)), intercept, standardize)
        yield LogLoss(table[:, :-1], y, intercept), scaling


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
        X, y = sample.X, sample.y
        parts = parts or (moments_of_subsets(X, y, subsets) if subsets else [moments(X, y)])
        for k, rows in enumerate(training):
            # Only sets with gaps are redone, so a gap elsewhere cannot even change the rounding.
            if impute and not np.isfinite(parts[k].mean).all():
                parts[k] = moments(*training_rows(sample, rows, impute))
        gram, scaling = gram_of_moments(parts, intercept, standardize)
    variance = np.array([part.scatter.diagonal() for part in parts])
    if not (every(variance > 1e-280) and every(gram.diagonal(0, 1, 2) + variance < 1e280)):
        for rows, spread in zip(training, variance, strict=True):
            require_usable(sample, spread, rows, impute)

    tables: dict[int, Array] = {}

    def rows_of(k: int) -> tuple[Array, Array]:
        if k not in tables:
            X, y = training_rows(sample, training[k], impute)
            tables[k] = scaled_rows(X, y, intercept, standardize)[0] / np.sqrt(len(y))
        return tables[k][:, :-1], tables[k][:, -1]

    return Quadratic.from_gram(gram, rows_of), scaling


def require_usable(
    sample: Sample, variance: Array, rows: Indices | None, impute: bool = False
) -> None:
    """Name the cause of a variance that is NaN, or that float64 cannot hold."""
    if not impute and not np.isfinite(variance).all():
        require_finite(sample.X, "X", "; fit and path can fill it, given impute=True")
    suspect: Mask = ~((variance > 1e-280) & (variance < 1e280))
    for j in np.flatnonzero(suspect):
        is_y = j == sample.X.shape[1]
        column = (sample.y if is_y else sample.X[:, j])[slice(None) if rows is None else rows]
        largest = np.fmax.reduce(np.abs(column))
        if largest > 1e120 or 0 < largest < 1e-120:
            name = "y" if is_y else f"column {j} of X"
            raise ValueError(f"{name} is too extreme to square ({largest:g}); change its unit")
