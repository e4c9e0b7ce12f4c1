"""The elastic net with a factor for each column: Σ f_j·(a·|b_j| + (1 − a)·b_j²/2).

It is what `penalty_factor=` makes. A factor of zero leaves its column unpenalised.
"""

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, row_dot
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share, net_violation, soft_threshold
from regcore.prepare.checking import as_lams, by_column


class Factored(Penalty):
    """Ridge, lasso or elastic net, with each column's penalty multiplied by its factor."""

    def __init__(self, penalty: Penalty, factors: ArrayLike) -> None:
        if (a := l1_share(penalty)) is None:
            raise ValueError(
                f"penalty_factor needs Ridge(), Lasso() or ElasticNet(), got {penalty!r}"
            )
        self.penalty, self.l1_ratio = penalty, a
        self.factors = as_lams(factors, "penalty_factor")
        self.l1, self.l2 = a * self.factors, (1 - a) * self.factors

    def __repr__(self) -> str:
        return f"Factored({self.penalty!r}, {self.factors.tolist()})"

    def check(self, p: int) -> None:
        if (count := len(self.factors)) != p:
            raise ValueError(f"penalty_factor has {count} values but X has {p} columns")

    def value(self, coef: Array) -> float:
        return float(self.values(coef))

    def values(self, coefs: Array) -> Array:
        return np.asarray(np.abs(coefs) @ self.l1 + np.square(coefs) @ self.l2 / 2)

    def prox(self, point: Array, step: float) -> Array:
        return soft_threshold(point, step * self.l1) / (1 + step * self.l2)

    def free_directions(self, p: int) -> Array:
        free = np.flatnonzero(self.factors == 0)
        return (free[:, None] == np.arange(p)).astype(np.float64)

    def lam_max(self, corr: Array) -> float | None:
        held = self.l1 > 0
        return float((np.abs(corr[held]) / self.l1[held]).max(initial=0)) if self.l1_ratio else None

    def dual(self, corr: Array, lams: Array) -> tuple[Array | float, Array | float] | None:
        if not self.factors.all():
            return None
        if self.l1_ratio == 1:
            return lams / np.maximum(np.abs(corr / self.l1).max(axis=-1), lams), 0.0
        excess = soft_threshold(corr, lams[:, None] * self.l1)
        return 1.0, row_dot(excess, excess / self.l2) / (2 * lams)

    def violation(self, coefs: Array, corr: Array, lams: Array, size: Array) -> Array:
        return net_violation(coefs, corr, lams[:, None] * self.l1, lams[:, None] * self.l2)


def with_factors(penalty: Penalty, factors: ArrayLike | None, X: object) -> Penalty:
    """The penalty that a caller means. Labelled factors are matched to X's column names."""
    if factors is None:
        return penalty
    return Factored(penalty, by_column(factors, X, "penalty_factor"))


def net_share(penalty: Penalty) -> float | None:
    """`l1_share`, with or without factors."""
    return penalty.l1_ratio if type(penalty) is Factored else l1_share(penalty)


def factors_of(penalty: Penalty, p: int) -> Array:
    return penalty.factors if isinstance(penalty, Factored) else np.ones(p)


def on_columns(penalty: Penalty, columns: ArrayLike) -> Penalty:
    """An elastic net for only these columns."""
    if isinstance(penalty, Factored):
        return Factored(penalty.penalty, penalty.factors[np.asarray(columns)])
    return penalty


def strengths(penalty: Penalty, p: int) -> tuple[Array, Array]:
    """What multiplies each column's |b|, and each column's b²/2, in an elastic net."""
    a, factors = net_share(penalty) or 0.0, factors_of(penalty, p)
    return a * factors, (1 - a) * factors
