"""Regularization Lab: write these four functions with numpy, then run

    regcore check my_solution.py

Both fits minimise SSE/(2n) + lam * penalty(coef), where n is the number of rows and
SSE = sum((y - intercept - X @ coef)**2). The intercept is not penalised.

X is a float array of shape (n, p), with no column of ones added; y has shape (n,); lam > 0.
Neither is centred or scaled for you. Do not standardise, and do not change the arguments.
"""

import numpy as np


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
    """Return (intercept, coef) for the penalty sum(coef**2) / 2. coef has shape (p,)."""
    raise NotImplementedError


def soft_threshold(c: np.ndarray | float, lam: float) -> np.ndarray | float:
    """Return the b that minimises (b - c)**2 / 2 + lam * |b|, for each entry of c.

    c is a number or an array, and the result has its shape. Here lam may also be 0.
    """
    raise NotImplementedError


def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
    """Return (intercept, coef) for the penalty sum(|coef|), by coordinate descent.

    Sweep until no coefficient moves by more than 1e-8. Columns may be constant, duplicated
    or in very different units.
    """
    raise NotImplementedError


def time_folds(
    dates: np.ndarray, n_folds: int, horizon: int, test_size: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return n_folds pairs of (training row numbers, validation row numbers), earliest first.

    dates has one integer per row, in any order; rows may share a date, and days may be missing.
    horizon and test_size count distinct dates. The validation blocks are consecutive, hold
    test_size dates each, and the last ends at the last date. A label is known horizon dates
    after its row, so train on all dates before a block except the last horizon - 1 of them.

    With dates 0 to 7, n_folds=2, horizon=2 and test_size=2, the folds are
    ([0, 1, 2], [4, 5]) and ([0, 1, 2, 3, 4], [6, 7]).
    """
    raise NotImplementedError
