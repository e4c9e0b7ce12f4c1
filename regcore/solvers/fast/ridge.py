"""Ridge and least squares: (XᵀX/n + λI)·b = Xᵀy/n, for every λ from one decomposition."""

import numpy as np

from regcore.arrays import Array, nonzero_or_one
from regcore.losses.squared import Quadratic, rank_cutoff
from regcore.penalties.base import Penalty
from regcore.penalties.factored import Factored, net_share

SAFE_CONDITION = 1e6  # a Gram matrix this well conditioned costs at most six of sixteen digits


def is_ridge(problem: Quadratic, penalty: Penalty, lam: float) -> bool:
    """λ = 0 is least squares, unless a constraint such as b ≥ 0 binds."""
    a = net_share(penalty)
    if lam or a is not None:
        return a == 0 or not lam
    return bool(np.isfinite(penalty.values(_plain(problem, np.zeros(1)))).all())


def ridge_path(problem: Quadratic, penalty: Penalty, lams: Array) -> Array:
    """With factors, it is plain ridge on columns divided by √f, once the free ones are fitted."""
    if not isinstance(penalty, Factored):
        return _plain(problem, lams)
    free, root = penalty.factors == 0, np.sqrt(penalty.factors[penalty.factors > 0])
    coefs, zero = np.zeros((len(problem.corr), len(lams), len(free))), (lams == 0) | free.all()
    if zero.any():
        coefs[:, zero] = _plain(problem, np.zeros(1))
    for k in range(0 if zero.all() else len(coefs)):
        X, y = problem.rows(k)
        rest, size = np.column_stack([X[:, ~free] / root, y]), problem.size[k, free]
        by_free = np.linalg.lstsq(X[:, free] / size, rest, rank_cutoff(X))[0] / size[:, None]
        rest -= X[:, free] @ by_free
        left = Quadratic.from_rows(rest[:, :-1], rest[:, -1], form_gram=problem.gram is not None)
        held = _plain(left, lams[~zero])[0]
        coefs[k][np.ix_(~zero, ~free)] = held / root
        coefs[k][np.ix_(~zero, free)] = by_free[:, -1] - held @ by_free[:, :-1].T
    return coefs


def _plain(problem: Quadratic, lams: Array) -> Array:
    if problem.gram is not None and len(lams) == 1 and is_steady(problem, lams[0]):
        systems = problem.gram + lams[0] * np.eye(problem.gram.shape[1])
        return np.asarray(np.linalg.solve(systems, problem.corr[..., None]).mT)
    if problem.gram is not None:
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
    for k in np.flatnonzero(unsafe.any(axis=1)).tolist():
        coefs[k, unsafe[k]] = ridge_from_rows(*problem.rows(k), lams[unsafe[k]])
    return coefs


def is_steady(problem: Quadratic, lam: float) -> bool:
    """No eigenvalue exceeds the trace. If λ is large enough, one fit needs no decomposition."""
    return bool(problem.full_gram.trace(axis1=1, axis2=2).max() < lam * SAFE_CONDITION)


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
    turn = np.linalg.svd(spanning, full_matrices=False)[2]  # and so do longest directions first
    basis, factor = np.linalg.qr(spanning @ turn.T)
    target, rank = turn @ (y @ left[:, real]), len(turn)
    for row, lam in zip(coefs, lams, strict=True):
        # Ridge is least squares with √λ·I stacked under X and zeros under y.
        stacked = np.block([[factor.T, target[:, None]], [np.sqrt(lam) * np.eye(rank, rank + 1)]])
        solved = _triangle(stacked)
        row[order] = basis @ np.linalg.solve(solved[:rank, :rank], solved[:rank, rank])
    return coefs


def _triangle(matrix: Array) -> Array:
    """The R of a QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
