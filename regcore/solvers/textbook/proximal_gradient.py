"""ISTA and FISTA (Beck and Teboulle, 2009), and the same step on a stream of mini-batches.

They touch a penalty only through its prox. There is no intercept, so centre X and y first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array
from regcore.penalties.base import Penalty
from regcore.prepare.checking import as_matrix, as_number, as_positive
from regcore.solvers.textbook.start import checked_start


@dataclass(frozen=True)
class ProximalStep:
    origin: Array  # where the gradient was taken
    moved: Array  # after the gradient step
    coef: Array  # after the prox


def lipschitz(X: ArrayLike) -> float:
    """L, the largest eigenvalue of XᵀX/n: the steepest curvature of the loss."""
    matrix = as_matrix(X)
    return float(np.linalg.norm(matrix, 2) ** 2 / len(matrix))


def proximal_step(
    X: Array, y: Array, penalty: Penalty, lam: float, origin: Array, step: float
) -> ProximalStep:
    moved = origin + step * (y - X @ origin) @ X / len(y)  # 1. downhill on the loss
    return ProximalStep(origin, moved, penalty.prox(moved, step * lam))  # 2. the penalty's prox


def proximal_gradient(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lam: float,
    *,
    step: float | None = None,
    accelerate: bool = False,
    start: ArrayLike | None = None,
) -> Iterator[ProximalStep]:
    """ISTA, or with `accelerate` FISTA, without end. The default step is 1/L."""
    rows, target, coef = checked_start(X, y, penalty, lam, start)
    length = 1 / (lipschitz(rows) or 1) if step is None else as_positive(step, "step")
    origin, t = coef, 1.0
    while True:
        state = proximal_step(rows, target, penalty, lam, origin, length)
        yield state
        next_t = (1 + np.sqrt(1 + 4 * t**2)) / 2
        momentum = (t - 1) / next_t if accelerate else 0
        origin, coef, t = state.coef + momentum * (state.coef - coef), state.coef, next_t


def online_proximal(
    batches: Iterable[tuple[ArrayLike, ArrayLike]],
    penalty: Penalty,
    lam: float,
    *,
    step: float,
    decay: float = 0.0,
    start: ArrayLike | None = None,
) -> Iterator[ProximalStep]:
    """One step for each (X, y) batch. Step k has the length step / (1 + decay·k)."""
    length, slowing = as_positive(step, "step"), as_number(decay, "decay")
    for k, (X, y) in enumerate(batches):
        rows, target, coef = checked_start(X, y, penalty, lam, start)
        state = proximal_step(rows, target, penalty, lam, coef, length / (1 + slowing * k))
        yield state
        start = state.coef
