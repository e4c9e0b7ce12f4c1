"""The elastic net, a·‖b‖₁ + (1 − a)·‖b‖²/2, and its two ends: the lasso and ridge."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, row_dot
from regcore.penalties.base import Penalty
from regcore.prepare.checking import as_number


def soft_threshold(value: ArrayLike, threshold: ArrayLike) -> Array:
    """Move `value` towards zero by `threshold`, and stop at zero: sign(v)·(|v| − t)₊."""
    value, limit = np.asarray(value, dtype=np.float64), np.asarray(threshold, dtype=np.float64)
    shrunk: Array = value - np.minimum(np.maximum(value, -limit), limit)
    return shrunk


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """a·‖b‖₁ + (1 − a)·‖b‖²/2, with a = `l1_ratio` (Zou and Hastie, 2005)."""

    l1_ratio: float = 0.5

    def __post_init__(self) -> None:
        # Stored as float64: in float32, a and 1 − a need not add up to 1.
        object.__setattr__(self, "l1_ratio", as_number(self.l1_ratio, "l1_ratio", 0, 1))

    def value(self, coef: Array) -> float:
        a = self.l1_ratio
        return float(a * np.abs(coef).sum() + (1 - a) * np.square(coef).sum() / 2)

    def prox(self, point: Array, step: float) -> Array:
        a = self.l1_ratio
        return soft_threshold(point, step * a) / (1 + step * (1 - a))

    def lam_max(self, corr: Array) -> float | None:
        return float(np.abs(corr).max() / self.l1_ratio) if self.l1_ratio else None

    def values(self, coefs: Array) -> Array:
        a = self.l1_ratio
        if a == 0:
            return row_dot(coefs, coefs) / 2
        l1: Array = np.abs(coefs) @ np.full(coefs.shape[-1], a)
        return l1 if a == 1 else l1 + row_dot(coefs, coefs) * ((1 - a) / 2)

    def dual(self, corr: Array, lams: Array) -> tuple[Array | float, Array | float]:
        a = self.l1_ratio
        if a == 1:
            return lams / np.maximum(np.abs(corr).max(axis=-1), lams), 0.0
        excess = soft_threshold(corr, a * lams[:, None]) if a else corr
        return 1.0, row_dot(excess, excess) / (2 * (1 - a) * lams)

    def violation(self, coefs: Array, corr: Array, lams: Array, size: Array) -> Array:
        a, lams = self.l1_ratio, lams[:, None]
        return net_violation(coefs, corr, lams * a, lams * (1 - a))


@dataclass(frozen=True)
class Lasso(ElasticNet):
    """‖b‖₁ (Tibshirani, 1996)."""

    l1_ratio: float = field(default=1.0, init=False, repr=False)


@dataclass(frozen=True)
class Ridge(ElasticNet):
    """‖b‖²/2 (Hoerl and Kennard, 1970)."""

    l1_ratio: float = field(default=0.0, init=False, repr=False)


def net_violation(coefs: Array, corr: Array, l1: Array, l2: Array) -> Array:
    """The KKT conditions: the pull is l1·sign(b) where b ≠ 0, and within ±l1 where b = 0."""
    pull = corr - l2 * coefs
    return np.abs(np.where(coefs == 0, soft_threshold(pull, l1), pull - l1 * np.sign(coefs)))


def l1_share(penalty: Penalty) -> float | None:
    """The `l1_ratio` of ridge, lasso or elastic net; None for any other penalty or subclass."""
    exact = isinstance(penalty, ElasticNet) and type(penalty) in (ElasticNet, Lasso, Ridge)
    return getattr(penalty, "l1_ratio", None) if exact else None
