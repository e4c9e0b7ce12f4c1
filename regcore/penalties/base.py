"""What a penalty must provide, and what it may add."""

from abc import ABC, abstractmethod

import numpy as np

from regcore.arrays import Array, nonzero_or_one
from regcore.prepare.checking import Names


class Penalty(ABC):
    """A convex function P(b). A subclass needs only `value` and `prox`."""

    columns: Names = None  # the columns that it was made for, if it knows their names

    @abstractmethod
    def value(self, coef: Array) -> float:
        """P(coef), or infinity where coef is not allowed."""

    @abstractmethod
    def prox(self, point: Array, step: float) -> Array:
        """The b that minimises ‖b − point‖²/2 + step·P(b)."""

    def lam_max(self, corr: Array) -> float | None:
        """The smallest λ at which P(b) = 0, given Xᵀr/n at that fit; None if there is none."""
        return None

    def check(self, p: int) -> None:  # noqa: B027
        """Raise a ValueError if the penalty does not suit p columns."""

    def free_directions(self, p: int) -> Array:
        """Rows that span the coefficients which cost nothing. They are fitted even at λ_max."""
        return np.zeros((0, p))

    def prox_derivative(self, point: Array, step: float, directions: Array) -> Array:
        """How the prox moves as the point moves along each row of `directions`.

        This default takes differences, so a formula is faster but gives the same fit.
        """
        here, reach = self.prox(point, step), 1e-7 * (np.abs(point).max() or 1.0)
        nudges = reach / nonzero_or_one(np.abs(directions).max(axis=1, keepdims=True))
        return (
            np.array([self.prox(moved, step) for moved in point + nudges * directions]) - here
        ) / nudges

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
        worst = np.zeros_like(coefs)
        # A step that suits the largest column is lost in the rounding of a far smaller one's
        # coefficient, so each scale of column gets a step.
        for step in 1e4 ** np.unique(np.log10(size.max() / size) // 2) / size.max() ** 2:
            points = zip(coefs + step * corr, step * lams, strict=True)
            moved = np.array([self.prox(*point) for point in points]) - coefs
            worst = np.maximum(worst, np.abs(moved) / step)
        return worst


def checked_penalty(penalty: object, p: int, names: Names = None) -> Penalty:
    if not isinstance(penalty, Penalty):
        raise ValueError(f"penalty must be a Penalty such as Lasso(), got {penalty!r}")
    penalty.check(p)
    if names and isinstance(penalty.columns, tuple) and names != penalty.columns:
        raise ValueError(f"X has the columns {names} but the penalty has {penalty.columns}")
    if not type(penalty).__module__.startswith("regcore."):
        moved = penalty.prox(np.ones(p), 1.0)
        if not isinstance(moved, np.ndarray) or moved.shape != (p,) or not np.isfinite(moved).all():
            raise ValueError(
                f"{type(penalty).__name__}.prox must return an array of {p} finite numbers"
            )
    return penalty
