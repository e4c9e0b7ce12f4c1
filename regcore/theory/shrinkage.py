"""Ridge seen through the SVD X = U·diag(d)·Vᵀ: direction j keeps d_j²/(d_j² + nλ) of its fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import EPS, Array, Frozen, nonzero_or_one
from regcore.prepare.centring import scaled_rows
from regcore.prepare.checking import as_lams, as_matrix


@dataclass(frozen=True, eq=False)
class Shrinkage(Frozen):
    singular_values: Array  # largest first
    directions: Array  # one row per singular value
    factors: Array  # one row per λ
    df: Array  # effective degrees of freedom: the sum of the factors, without the intercept
    condition: Array  # of XᵀX + nλI


def svd_shrinkage(
    X: ArrayLike, lams: ArrayLike, *, intercept: bool = True, standardize: bool = False
) -> Shrinkage:
    """How much of each singular direction ridge keeps at each λ."""
    matrix, grid = as_matrix(X), as_lams(lams)
    n, p = matrix.shape
    scaled = scaled_rows(matrix, np.zeros(n), intercept, standardize)[0][:, :-1]
    _, d, directions = ranked_svd(scaled)
    shifted = d**2 + n * grid[:, None]
    factors = d**2 / nonzero_or_one(shifted)
    weakest = shifted[:, -1] if n >= p else n * grid
    condition = np.divide(shifted[:, 0], weakest, out=np.full(len(grid), np.inf), where=weakest > 0)
    return Shrinkage(d, directions, factors, factors.sum(axis=1), condition)


def ranked_svd(X: Array) -> tuple[Array, Array, Array]:
    """The thin SVD, with singular values that are mere rounding set to zero."""
    left, d, right = np.linalg.svd(X, full_matrices=False)
    if d[-1] < 1e-8 * d[0]:
        # Rank is judged on columns of equal size, so that it does not depend on their units.
        unit = X / nonzero_or_one(np.linalg.norm(X, axis=0))
        d[np.linalg.matrix_rank(unit, rtol=16 * EPS * np.sqrt(max(X.shape))) :] = 0
    return left, d, right
