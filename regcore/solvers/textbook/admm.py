"""ADMM, on one machine or by consensus among blocks of rows (Boyd et al., 2011).

Give the loss a copy x of the coefficients and the penalty a copy z; u adds up their
disagreement. With blocks, each has its own x and u, weighted by its share of the rows.
There is no intercept, so centre X and y first.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array
from regcore.penalties.base import Penalty
from regcore.prepare.checking import as_count, as_number, as_positive
from regcore.solvers.textbook.start import checked_start

MOST_CHANGES = 40  # of ρ; the proof of convergence needs it to settle

Update = Callable[[Array], Array]  # z − u for each block → x for each block


@dataclass(frozen=True)
class Block:
    """What one block of rows needs for its x-update."""

    gram: Array  # XᵀX/n of its own rows
    corr: Array  # Xᵀy/n

    def factorised(self, rho: float) -> "Factorised":
        lower = np.linalg.cholesky(self.gram + rho * np.eye(len(self.corr)))
        return Factorised(np.asarray(np.linalg.inv(lower)), self.corr, rho)


@dataclass(frozen=True)
class Factorised:
    factor: Array  # L⁻¹, where L·Lᵀ = gram + ρI
    corr: Array
    rho: float

    def update(self, target: Array) -> Array:
        """The x that minimises loss(x) + ρ‖x − target‖²/2."""
        return self.factor.T @ (self.factor @ (self.corr + self.rho * target))


@dataclass(frozen=True)
class AdmmStep:
    xs: Array  # one row per block, as is `us`
    us: Array
    x: Array  # their weighted means
    u: Array
    z: Array
    rho: float
    primal: float  # ‖x − z‖: how far the copies disagree
    dual: float  # ρ‖z − previous z‖: how far x is from optimal
    factorisations: int
    converged: bool


def admm(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lam: float,
    *,
    rho: float = 1.0,
    adapt: bool = False,
    blocks: int = 1,
    tol: float = 1e-10,
    start: ArrayLike | None = None,
) -> Iterator[AdmmStep]:
    """Yield each round until both residuals meet `tol`. `blocks` splits the rows evenly."""
    rows, target, z = checked_start(X, y, penalty, lam, start)
    parts = np.array_split(np.arange(len(target)), min(as_count(blocks, "blocks"), len(target)))
    local = [Block(rows[i].T @ rows[i] / len(i), target[i] @ rows[i] / len(i)) for i in parts]

    def factorise(rho: float) -> Update:
        ready = [block.factorised(rho) for block in local]
        return lambda targets: np.array([b.update(t) for b, t in zip(ready, targets, strict=True)])

    return admm_rounds(factorise, [len(i) for i in parts], penalty, lam, z, rho, adapt, tol)


def admm_round(fit: Update, penalise: Update, z: Array, u: Array) -> tuple[Array, Array, Array]:
    """The next x, z and u."""
    x = fit(z - u)  # 1. fit, staying near z − u
    z = penalise(x + u)  # 2. penalise, staying near x + u
    return x, z, u + x - z  # 3. add up the disagreement


def admm_rounds(
    factorise: Callable[[float], Update],
    sizes: Sequence[int],
    penalty: Penalty,
    lam: float,
    z: Array,
    rho: float,
    adapt: bool,
    tol: float,
) -> Iterator[AdmmStep]:
    """The rounds, wherever the blocks are. `factorise` is called once for each ρ."""
    rho, tol, shares = as_positive(rho, "rho"), as_number(tol, "tol"), np.divide(sizes, sum(sizes))
    update, factorisations = factorise(rho), 1
    us, first = np.zeros((len(sizes), len(z))), None

    def norm(vectors: Array) -> float:
        return float(np.sqrt(shares @ np.vecdot(vectors, vectors)))

    def penalise(points: Array) -> Array:
        return penalty.prox(shares @ points, lam / rho)

    while True:
        previous = z
        xs, z, us = admm_round(update, penalise, z, us)

        primal, dual = norm(xs - z), rho * float(np.linalg.norm(z - previous))
        # Each residual is judged against its own scale. The first x stands in where that is zero.
        first = norm(xs) if first is None else first
        primal_scale = max(norm(xs), float(np.linalg.norm(z)), 1e-3 * first)
        dual_scale = rho * max(norm(us), 1e-3 * primal_scale)
        done = primal <= tol * primal_scale and dual <= tol * dual_scale
        yield AdmmStep(xs, us, shares @ xs, shares @ us, z, rho, primal, dual, factorisations, done)
        if done:
            return
        change = _balance(primal * dual_scale, dual * primal_scale)
        if adapt and change != 1 and factorisations <= MOST_CHANGES:
            rho, us = rho * change, us / change  # ρ·u is the multiplier, and must not jump
            update, factorisations = factorise(rho), factorisations + 1


def _balance(primal: float, dual: float) -> float:
    """A large primal residual calls for a larger ρ, a large dual residual for a smaller one."""
    return 2.0 if primal > 10 * dual else 0.5 if dual > 10 * primal else 1.0
