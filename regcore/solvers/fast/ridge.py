"""Ridge and least squares: (XᵀX/n + λI)·b = Xᵀy/n, for every λ from one decomposition."""

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from regcore.arrays import Array, nonzero_or_one
from regcore.losses.squared import Quadratic, rank_cutoff

SAFE_CONDITION = 1e6  # a Gram matrix this well conditioned costs at most six of sixteen digits
MANY_COLUMNS = 16  # with fewer, the eigenvectors cost next to nothing


def ridge_path(problem: Quadratic, lams: Array) -> Array:
    if problem.gram is not None:
        if len(problem.gram) == 1 and problem.gram.shape[1] >= MANY_COLUMNS:
            found = _by_tridiagonal(problem.gram[0], problem.corr[0], lams)
            if found is not None:
                return found[None]
        strengths, directions = np.linalg.eigh(problem.gram)
        weights = problem.corr[:, None] @ directions
    else:  # XXᵀ has the same non-zero eigenvalues, and is far smaller
        X, y = problem.rows(0)
        strengths, left = np.linalg.eigh((X @ X.T)[None])
        directions, weights = X.T @ left, (y @ left)[:, None]
    shifted = strengths[:, None] + lams[:, None]
    unsafe = shifted[..., 0] * SAFE_CONDITION <= shifted[..., -1]
    shifted[unsafe] = 1
    coefs: Array = (weights / shifted) @ directions.transpose(0, 2, 1)
    if np.count_nonzero(unsafe):
        for k in np.flatnonzero(unsafe.any(axis=1)).tolist():
            coefs[k, unsafe[k]] = ridge_from_rows(*problem.rows(k), lams[unsafe[k]])
    return coefs


def _by_tridiagonal(gram: Array, corr: Array, lams: Array) -> Array | None:
    """Stop the eigendecomposition at its cheap first half, gram = Q·T·Qᵀ with T tridiagonal.

    T + λI is solved in O(p) steps. None if the least λ is ill conditioned.
    """
    reflectors, diagonal, beside, factors, _ = lapack.dsytrd(gram, lower=1)
    shifted = diagonal + lams.min()
    top = shifted.max() + 2 * np.abs(beside).max()  # no eigenvalue is larger (Gershgorin)
    if lapack.dpttrf(shifted - top / SAFE_CONDITION, beside)[-1]:  # not positive definite
        return None
    Q, _ = lapack.dorghr(reflectors, factors)
    # The systems of all λ, end to end with zeros between them, are one long tridiagonal system.
    diagonals, besides, sides = np.zeros((3, len(lams), len(corr)))
    diagonals[:], besides[:, :-1], sides[:] = diagonal + lams[:, None], beside, corr @ Q
    solved = lapack.dptsv(diagonals.ravel(), besides.ravel()[:-1], sides.reshape(-1, 1))[2]
    coefs: Array = solved.reshape(sides.shape) @ Q.T
    return coefs


def ridge_from_rows(X: Array, y: Array, lams: Array) -> Array:
    """Minimise ‖y − Xb‖² + λ‖b‖² without squaring X. At λ = 0, the shortest such b."""
    cutoff = rank_cutoff(X)
    if len(X) > X.shape[1]:
        triangle = _triangle(np.column_stack([X, y]))
        X, y = triangle[:-1, :-1], triangle[:-1, -1]
    # Rank is judged on columns of equal size, or a change of units could erase a direction.
    size = np.linalg.norm(X, axis=0)
    left, singular, right = np.linalg.svd(X / nonzero_or_one(size), full_matrices=False)
    real = singular > singular[0] * cutoff
    coefs = np.zeros((len(lams), X.shape[1]))
    if not real.any():
        return coefs
    # The answer lies in the span of the rows. Largest columns first keeps small ones accurate.
    order = np.argsort(-size)[: np.count_nonzero(size)]
    spanning = (singular[real, None] * right[real] * size).T[order]
    basis, factor, pivots = linalg.qr(spanning, mode="economic", pivoting=True)
    target, rank = (y @ left[:, real])[pivots], len(pivots)
    for row, lam in zip(coefs, lams, strict=True):
        # Ridge is least squares with √λ·I stacked under X and zeros under y.
        stacked = np.block([[factor.T, target[:, None]], [np.sqrt(lam) * np.eye(rank, rank + 1)]])
        solved = _triangle(stacked)
        row[order] = basis @ linalg.solve_triangular(solved[:rank, :rank], solved[:rank, rank])
    return coefs


def _triangle(matrix: Array) -> Array:
    """The R of a QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
