"""Estimate the error at each λ on rows that the fit has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, Indices, every
from regcore.fitting import Task
from regcore.losses.logistic import log_loss
from regcore.penalties.base import Penalty
from regcore.penalties.factored import with_factors
from regcore.prepare.checking import Names, Sample, require_finite
from regcore.prepare.moments import Moments, moments_of_subsets, select
from regcore.prepare.options import Keywords
from regcore.results import Path
from regcore.selection.folds import Fold
from regcore.selection.one_se import best_and_simplest, weighted_mean_and_se

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

SCORING_ROWS = 1024
TALL_ROWS = 500  # fewer validation rows are scored sooner one by one


@dataclass(frozen=True, eq=False)
class CrossValidation(Frozen):
    lams: Array
    mean: Array
    se: Array
    lam_min: float
    lam_1se: float
    fold_errors: Array  # one row per fold
    fold_paths: tuple[Path, ...]
    names: Names

    @property
    def converged(self) -> bool:
        return all(path.converged for path in self.fold_paths)

    def to_frame(self) -> "DataFrame":
        """A row for each λ."""
        from regcore.display import tables

        return tables.by_lam(self.lams, ("mean", "se"), np.column_stack([self.mean, self.se]))

    def plot(self) -> "Figure":
        from regcore.display import plots

        marked = {"minimum": self.lam_min, "one-SE rule": self.lam_1se}
        loss = "MSE" if self.fold_paths[0].classes is None else "log-loss"
        return plots.curve(self.lams, self.mean, self.se, marked, f"validation {loss}")


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    folds: Iterable[tuple[ArrayLike, ArrayLike]],
    lams: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> CrossValidation:
    """Fit each fold's training rows and score its validation rows.

    Missing values in X are filled, and columns scaled, from the training rows alone. Rows
    in no fold, such as a sealed test period, affect nothing, not even the default grid.
    Weights count in the fits, in each fold's error and in the mean over folds.
    """
    penalty = with_factors(penalty, penalty_factor, X)
    task = Task.of(X, y, penalty, False, keywords, sample_weight)
    n = len(task.sample.y)
    pairs, used = _checked_folds(folds, task.sample)
    if not every(np.isfinite(np.ones(n) @ task.sample.X)):
        require_finite(np.where(np.isnan(task.sample.X), 0, task.sample.X), "X")
        task = replace(task, impute=True)
    grid = task.grid(lams, used)
    training, validation = zip(*pairs, strict=True)
    known = _fold_moments(task, training, validation)
    paths = task.paths(grid, training, known[: len(pairs)])
    errors = np.empty((len(pairs), len(grid)))
    for k, path in enumerate(paths):
        quick = known[len(pairs) + k].squared_errors(path.intercepts, path.coefs) if known else None
        errors[k] = _error(path, task.sample, validation[k]) if quick is None else quick
    require_finite(errors, "fold_errors")
    sizes = np.array([task.sample.total(rows) for rows in validation], float)
    mean, se = weighted_mean_and_se(errors, sizes)
    require_finite(se, "se")
    lam_min, lam_1se = best_and_simplest(grid, mean, se)
    return CrossValidation(
        grid, mean, se, lam_min, lam_1se, errors, tuple(paths), task.sample.names
    )


def _fold_moments(
    task: Task, training: Sequence[Indices], validation: Sequence[Indices]
) -> list[Moments]:
    """The moments of each training set and then of each validation set, if those are tall.

    Both are sums of the same blocks of rows, so one pass serves the fits and their scores. A set
    with gaps gets NaN, and is then filled and read again.
    """
    X, y = task.sample.X, task.sample.y
    tall = min(map(len, validation)) > max(TALL_ROWS, 4 * X.shape[1])
    if not tall or task.options.loss != "squared":
        return []
    with np.errstate(all="ignore"):  # NaN and overflow are dealt with when the folds are fitted
        return moments_of_subsets(X, y, [*training, *validation], task.sample.weights)


def _error(path: Path, sample: Sample, rows: Indices) -> Array:
    total = np.zeros(len(path))
    for start in range(0, len(rows), SCORING_ROWS):
        some = rows[start : start + SCORING_ROWS]
        X, y = select(sample.X, sample.y, some)
        weights = None if sample.weights is None else sample.weights[some]
        if path.fill is not None:
            X = np.where(np.isnan(X), path.fill, X)
        scores = path.coefs @ X.T
        scores += path.intercepts[:, None]
        if path.classes is None:
            scores -= y
            total += np.vecdot(scores, scores if weights is None else scores * weights)
        else:
            total += sample.total(some) * log_loss(scores, y, weights)
    return total / sample.total(rows)


def _checked_folds(folds: Any, sample: Sample) -> tuple[list[Fold], Indices | None]:
    """The folds as arrays, less rows of weight zero, and the rows they use (None for all)."""
    try:
        given = [(np.asarray(train), np.asarray(validation)) for train, validation in folds]
    except (TypeError, ValueError):
        raise ValueError(
            "folds must be (training rows, validation rows) pairs, as from k_folds or time_folds"
        ) from None
    if not given:
        raise ValueError("folds is empty")
    n = len(sample.y)
    pairs, used = [], np.zeros(n, dtype=bool)
    for k, pair in enumerate(given):
        train, validation = _checked_rows(pair[0], n, k), _checked_rows(pair[1], n, k)
        if (weights := sample.weights) is not None:
            train, validation = train[weights[train] > 0], validation[weights[validation] > 0]
            if not (len(train) and len(validation)):
                part = "validation" if len(train) else "training"
                raise ValueError(f"sample_weight is zero in every {part} row of folds[{k}]")
        in_training = np.zeros(n, dtype=bool)
        in_training[train] = True
        if np.count_nonzero(in_training[validation]):
            raise ValueError(f"folds[{k}] has rows in both its training and its validation set")
        used |= in_training
        used[validation] = True
        pairs.append((train, validation))
    return pairs, None if every(used) else np.flatnonzero(used)


def _checked_rows(rows: Any, n: int, k: int) -> Indices:
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    if not rows.size:
        raise ValueError(f"folds[{k}] has an empty training or validation set")
    if rows.ndim == 1 and rows.dtype.kind in "iu":
        numbers = np.asarray(rows, dtype=np.intp)
        unsigned = numbers.view(np.uintp)  # a negative number reads as a huge one
        if unsigned[unsigned.argmax()] < n:
            return numbers
    raise ValueError(f"folds[{k}] must hold row numbers from 0 to {n - 1}")
