"""Leave-one-out for ridge from a single fit: the residual of row i, divided by 1 − H_ii.

H is the hat matrix. Each refit has n − 1 rows, so its matrix is XᵀX + (n − 1)λI.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, row_dot
from regcore.fitting import Task
from regcore.penalties.elastic_net import Ridge
from regcore.prepare.centring import scaled_rows
from regcore.selection.cross_validation import cross_validate
from regcore.selection.one_se import one_se_rule
from regcore.solvers.fast.ridge import SAFE_CONDITION
from regcore.theory.shrinkage import ranked_svd


@dataclass(frozen=True, eq=False)
class LeaveOneOut(Frozen):
    lams: Array
    mean: Array
    se: Array
    lam_min: float
    lam_1se: float
    errors: Array  # squared; one row per row left out


def leave_one_out(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> LeaveOneOut:
    """Ridge's error on each row when it is fitted to all the others.

    With `standardize=True` every refit has its own scales, so the n fits are really made.
    """
    task = Task.of(X, y, Ridge(), False, {"intercept": intercept, "standardize": standardize})
    n = len(task.sample.y)
    if n < 2:
        raise ValueError("X needs at least two rows, to leave one out")
    table, _ = scaled_rows(task.sample.X, task.sample.y, intercept, standardize)
    grid, rows = task.grid(lams), np.arange(n)
    if standardize:
        folds = [(rows[rows != i], rows[i : i + 1]) for i in rows]
        cv = cross_validate(X, y, Ridge(), folds, grid, intercept=intercept, standardize=True)
        errors = cv.fold_errors
    else:
        residuals = _residuals(table[:, :-1], table[:, -1], (n - 1) * grid, intercept)
        errors = np.square(residuals, out=residuals)
    mean = np.ones(n) @ errors / n
    se = np.sqrt(np.maximum(np.einsum("ij,ij->j", errors, errors) / n - mean**2, 0) / (n - 1))
    return LeaveOneOut(grid, mean, se, *one_se_rule(grid, mean, se), errors)


def _residuals(X: Array, y: Array, shifts: Array, intercept: bool) -> Array:
    """I − H is U·diag(α/(d² + α))·Uᵀ, plus the part of each row that no column can reach."""
    U, strengths = _directions(X)
    projections, weights = y @ U, 1 / (strengths[:, None] + shifts)
    unreached = 1 - intercept / len(y) - row_dot(U, U)
    top = U @ (projections[:, None] * weights * shifts)
    top += (y - U @ projections)[:, None]
    bottom = U**2 @ (weights * shifts)
    bottom += unreached[:, None]
    # Where least squares fits a row exactly, as when p ≥ n − 1, α cancels instead of giving 0/0.
    exact = np.flatnonzero(unreached < 1e-10)
    top[exact], bottom[exact] = U[exact] @ (projections[:, None] * weights), U[exact] ** 2 @ weights
    top /= bottom
    return top


def _directions(X: Array) -> tuple[Array, Array]:
    """The left singular vectors and squared singular values that are not zero."""
    if len(X) > 2 * X.shape[1]:
        strengths, right = np.linalg.eigh(X.T @ X)
        if strengths[0] * SAFE_CONDITION / 100 > strengths[-1]:
            return X @ (right / np.sqrt(strengths)), strengths
    left, d, _ = ranked_svd(X)
    return left[:, d > 0], d[d > 0] ** 2
