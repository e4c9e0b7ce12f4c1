"""One short series, fitted rightly and in ways that are easy to mistake for right."""

import numpy as np

import regcore as rc
from regcore.arrays import Array

VALUES = (6, 1, 7, 2, 4, -1, 2, -2, 1, 0)
Y = np.array(VALUES, dtype=float)
SPARSITY = 0.15
FUSION, COPIES, SCALE = 0.2, 3, 10


def fused(lam2: float, y: Array = Y) -> Array:
    return rc.FusedLasso().prox(y, len(y) * lam2)


def squared(lam2: float) -> Array:
    """The fit that pays λ₂ for the square of each jump."""
    difference = np.diff(np.eye(len(Y)), axis=0)
    return np.linalg.solve(np.eye(len(Y)) + 2 * len(Y) * lam2 * difference.T @ difference, Y)


def rescaled(lams: Array) -> Array:
    """One row per λ₂, fitted to stacked copies of the series in larger units."""
    X, y = np.tile(np.eye(len(Y)), (COPIES, 1)), np.tile(SCALE * Y, COPIES)
    return rc.path(X, y, rc.FusedLasso(), lams, intercept=False).coefs


def recipes(lam2: float) -> dict[str, Array]:
    """Ways to combine fusion with sparsity. The first is the right one."""
    runs, cut = fused(lam2), len(Y) * SPARSITY
    return {
        "right": rc.soft_threshold(runs, cut),
        "swapped": fused(lam2, rc.soft_threshold(Y, cut)),
        "no_n": rc.soft_threshold(fused(lam2 / len(Y)), SPARSITY),
        "hard": np.where(np.abs(runs) > cut, runs, 0),
    }


def objective(levels: Array, lam2: float) -> float:
    penalty = SPARSITY * np.abs(levels).sum() + lam2 * np.abs(np.diff(levels)).sum()
    return float(np.mean((Y - levels) ** 2) / 2 + penalty)
