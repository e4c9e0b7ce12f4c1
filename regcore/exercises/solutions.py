"""Reference solutions, in plain numpy."""

import numpy as np


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
    n, p = X.shape
    Xc, yc = X - X.mean(axis=0), y - y.mean()  # keeps the intercept unpenalised
    coef = np.linalg.solve(Xc.T @ Xc + n * lam * np.eye(p), Xc.T @ yc)
    return y.mean() - X.mean(axis=0) @ coef, coef


def soft_threshold(c: np.ndarray | float, lam: float) -> np.ndarray | float:
    return np.sign(c) * np.maximum(np.abs(c) - lam, 0)


def lasso(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[float, np.ndarray]:
    n, p = X.shape
    Xc, residual = X - X.mean(axis=0), y - y.mean()
    s = (Xc**2).mean(axis=0)
    coef = np.zeros(p)
    for _ in range(10_000):
        before = coef.copy()
        for j in np.flatnonzero(s > 0):  # a constant column stays at zero
            residual += Xc[:, j] * coef[j]
            c = Xc[:, j] @ residual / n
            coef[j] = soft_threshold(c, lam) / s[j]
            residual -= Xc[:, j] * coef[j]
        if np.abs(coef - before).max() <= 1e-8:
            break
    return y.mean() - X.mean(axis=0) @ coef, coef


def time_folds(
    dates: np.ndarray, n_folds: int, horizon: int, test_size: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    distinct, rank = np.unique(dates, return_inverse=True)
    folds = []
    for start in range(len(distinct) - n_folds * test_size, len(distinct), test_size):
        train = np.flatnonzero(rank + horizon <= start)  # labels known in time
        validation = np.flatnonzero((rank >= start) & (rank < start + test_size))
        folds.append((train, validation))
    return folds
