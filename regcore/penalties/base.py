"""What a penalty must provide, and what it may add."""

from abc import ABC, abstractmethod

import numpy as np

from regcore.arrays import Array


class Penalty(ABC):
    """A convex function P(b). A subclass needs only `value` and `prox`."""

    @abstractmethod
    def value(self, coef: Array) -> float:
        """P(coef), or infinity where coef is not allowed."""

    @abstractmethod
    def prox(self, point: Array, step: float) -> Array:
        """The b that minimises ‖b − point‖²/2 + step·P(b)."""

    def lam_max(self, corr: Array) -> float | None:
        """The smallest λ at which P(b) = 0, given Xᵀr/n at that fit; None if there is none."""
        return None

    def values(self, coefs: Array) -> Array:
        """`value` for each vector in a stack."""
        each = [self.value(coef) for coef in coefs.reshape(-1, coefs.shape[-1])]
        return np.reshape(each, coefs.shape[:-1])

    def dual(self, corr: Array, lams: Array) -> tuple[Array | float, Array | float] | None:
        """For the duality gap: an s ≤ 1 that makes (λP)*(s·corr) finite, and that value."""
        return None

    def violation(self, coefs: Array, corr: Array, lams: Array, size: Array) -> Array:
        """How far each coefficient is from optimal, in the units of corr = Xᵀr/n.

        A point is optimal exactly when a proximal gradient step leaves it where it is.
        `coefs` and `corr` have one row per λ; `size` holds the columns' root mean squares.
        """
        step = 1 / size.max() ** 2
        points = zip(coefs + step * corr, step * lams, strict=True)
        return np.abs(np.array([self.prox(*point) for point in points]) - coefs) / step
