"""What the page sets beside the real solver: an active set, three bugs and subgradient descent."""

from collections.abc import Iterator
from itertools import count, cycle

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.solvers.textbook.coordinate_descent import CoordinateStep

BUGS = ("no_divide", "half_scaled", "no_return")
FULL_SWEEP_EVERY = 4


def updates(
    solver: str, X: Array, y: Array, lam: float, a: float, start: Array
) -> Iterator[CoordinateStep]:
    if solver == "cyclic":
        return rc.coordinate_descent(X, y, lam, a, start)
    if solver in ("active", "no_return"):
        return active_set(X, y, lam, a, start, readmit=solver == "active")
    return undivided(X, y, lam, a, start, scale_threshold=solver == "half_scaled")


def active_set(
    X: Array, y: Array, lam: float, a: float, start: Array, readmit: bool
) -> Iterator[CoordinateStep]:
    """Visit the non-zero columns only. Without `readmit`, the first full sweep is the last."""
    coef = start

    def order() -> Iterator[int]:
        for sweep in count():
            full = sweep % FULL_SWEEP_EVERY == 0 if readmit else sweep == 0
            if not (full or readmit or coef.any()):
                return
            yield from range(len(coef)) if full else np.flatnonzero(coef).tolist()

    for step in rc.coordinate_descent(X, y, lam, a, start, order()):
        coef = step.coef
        yield step


def undivided(
    X: Array, y: Array, lam: float, a: float, start: Array, scale_threshold: bool
) -> Iterator[CoordinateStep]:
    """Wrong on purpose: it acts as if s were 1, or divides nothing but the threshold."""
    coef, s, ridge = start.copy(), (X * X).mean(axis=0), lam * (1 - a)
    for j in cycle(range(len(coef))):
        old = coef[j]
        c = X[:, j] @ (y - X @ coef + X[:, j] * old) / len(y)
        cut, divisor = (lam * a / (s[j] + ridge), 1.0) if scale_threshold else (lam * a, 1 + ridge)
        thresholded = float(rc.soft_threshold(c, cut))
        coef[j] = thresholded / divisor
        yield CoordinateStep(j, old, c, thresholded, divisor, coef[j], coef.copy())


def subgradient_descent(X: Array, y: Array, lam: float, a: float, start: Array) -> Iterator[Array]:
    """Step k has the length 1/(L√k), where L is the largest curvature of the smooth part."""
    coef, n = start, len(y)
    L = np.linalg.norm(X, 2) ** 2 / n + lam * (1 - a)
    for k in count(1):
        slope = X.T @ (X @ coef - y) / n + lam * (a * np.sign(coef) + (1 - a) * coef)
        coef = coef - slope / (L * k**0.5)
        yield coef
