"""Estimate the error at each λ on rows that the fit has not seen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, Indices
from regcore.fitting import Task
from regcore.inputs import Names, Sample, require_finite
from regcore.losses.logistic import log_loss
from regcore.moments import as_slice
from regcore.options import Keywords
from regcore.penalties.base import Penalty
from regcore.results import Path
from regcore.selection.folds import Fold
from regcore.selection.one_se import mean_and_se, one_se_rule

SCORING_ROWS = 1024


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


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    folds: Iterable[tuple[ArrayLike, ArrayLike]],
    lams: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> CrossValidation:
    """Fit each fold's training rows and score its validation rows.

    Missing values in X are filled, and columns scaled, from the training rows alone. Rows
    in no fold, such as a sealed test period, affect nothing, not even the default grid.
    """
    task = Task.of(X, y, penalty, False, keywords)
    n = len(task.sample.y)
    pairs, used = _checked_folds(folds, n)
    if not np.isfinite(np.ones(n) @ task.sample.X).all():
        require_finite(np.where(np.isnan(task.sample.X), 0, task.sample.X), "X")
        task = replace(task, impute=True)
    grid = task.grid(lams, used)
    paths = task.paths(grid, [train for train, _ in pairs])
    errors = np.array([_error(p, task.sample, v) for p, (_, v) in zip(paths, pairs, strict=True)])
    mean, se = mean_and_se(errors, [len(validation) for _, validation in pairs])
    lam_min, lam_1se = one_se_rule(grid, mean, se)
    return CrossValidation(
        grid, mean, se, lam_min, lam_1se, errors, tuple(paths), task.sample.names
    )


def _error(path: Path, sample: Sample, rows: Indices) -> Array:
    total = np.zeros(len(path))
    for start in range(0, len(rows), SCORING_ROWS):
        block = as_slice(rows[start : start + SCORING_ROWS])
        X, y = sample.X[block], sample.y[block]
        if path.fill is not None:
            X = np.where(np.isnan(X), path.fill, X)
        scores = path.coefs @ X.T
        scores += path.intercepts[:, None]
        if path.classes is None:
            scores -= y
            total += np.vecdot(scores, scores)
        else:
            total += len(y) * log_loss(scores, y)
    return total / len(rows)


def _checked_folds(folds: Any, n: int) -> tuple[list[Fold], Indices | None]:
    """The folds as arrays, and the rows that they use (None for all)."""
    try:
        given = [(np.asarray(train), np.asarray(validation)) for train, validation in folds]
    except (TypeError, ValueError):
        raise ValueError(
            "folds must be (training rows, validation rows) pairs, as from k_folds or time_folds"
        ) from None
    if not given:
        raise ValueError("folds is empty")
    pairs, used = [], np.zeros(n, dtype=bool)
    for k, pair in enumerate(given):
        train, validation = (_checked_rows(rows, n, k) for rows in pair)
        in_training = np.zeros(n, dtype=bool)
        in_training[train] = True
        if in_training[validation].any():
            raise ValueError(f"folds[{k}] has rows in both its training and its validation set")
        used |= in_training
        used[validation] = True
        pairs.append((train, validation))
    return pairs, None if used.all() else np.flatnonzero(used)


def _checked_rows(rows: Any, n: int, k: int) -> Indices:
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    if not rows.size:
        raise ValueError(f"folds[{k}] has an empty training or validation set")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise ValueError(f"folds[{k}] must hold row numbers from 0 to {n - 1}")
    return np.asarray(rows, dtype=np.intp)
