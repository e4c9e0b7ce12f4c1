"""The group lasso, Σ_g w_g·‖b_g‖ (Yuan and Lin, 2006). Groups enter and leave whole."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, nonzero_or_one
from regcore.penalties.base import Penalty
from regcore.prepare.checking import aligned, as_labels, as_lams, is_labelled


class GroupLasso(Penalty):
    """`groups` has a label for each column. `weights` go in sorted label order.

    The default weight is √size, and a weight of zero leaves a group unpenalised.
    """

    def __init__(self, groups: ArrayLike, weights: ArrayLike | None = None) -> None:
        self.labels, self.index = as_labels(groups, "groups")
        sizes = np.bincount(self.index)
        if is_labelled(groups):
            self.columns = tuple(map(str, getattr(groups, "index", ())))
        if is_labelled(weights):
            weights = aligned(weights, self.labels, "weights", "the groups' labels")
        self.weights = np.sqrt(sizes) if weights is None else as_lams(weights, "weights")
        if len(self.weights) != len(sizes):
            raise ValueError(f"weights has {len(self.weights)} values for {len(sizes)} groups")
        self._order, self._starts = np.argsort(self.index, kind="stable"), np.cumsum(sizes) - sizes
        # While it is small, a product with a table of ones is the fastest way to sum by group.
        small = len(self.index) * len(sizes) <= 5000
        self._members = np.eye(len(sizes))[self.index] if small else None

    def __repr__(self) -> str:
        return f"GroupLasso({self.labels[self.index].tolist()}, {self.weights.tolist()})"

    def check(self, p: int) -> None:
        if len(self.index) != p:
            raise ValueError(f"groups has {len(self.index)} labels but X has {p} columns")

    def sums(self, values: Array) -> Array:
        """Totals by group, along the last axis."""
        if self._members is not None:
            return values @ self._members
        return np.add.reduceat(values.take(self._order, axis=-1), self._starts, axis=-1)

    def norms(self, coefs: Array) -> Array:
        """‖b_g‖ for each group, along the last axis."""
        return np.sqrt(self.sums(np.square(coefs, dtype=np.float64)))

    def value(self, coef: Array) -> float:
        return float(self.values(coef))

    def values(self, coefs: Array) -> Array:
        return self.norms(coefs) @ self.weights

    def prox(self, point: Array, step: float) -> Array:
        """Soft-threshold each group's length, and keep its direction."""
        return self.shrink(point, step * self.weights)

    def shrink(self, points: Array, cuts: Array) -> Array:
        """Shorten each group by its cut, but not past zero, along the last axis."""
        norms = self.norms(points)
        kept = np.maximum(norms - cuts, 0) / nonzero_or_one(norms)
        return points * kept.take(self.index, axis=-1)

    def prox_derivative(self, point: Array, step: float, directions: Array) -> Array:
        norms, threshold = self.norms(point), step * self.weights
        alive, length = (norms > threshold) | (threshold == 0), nonzero_or_one(norms)
        cut, unit = threshold / length, point / length[self.index]
        along = (self.sums(directions * unit) * (alive * cut)).take(self.index, axis=-1)
        return directions * (alive * (1 - cut))[self.index] + along * unit

    def free_directions(self, p: int) -> Array:
        free = np.flatnonzero(self.weights[self.index] == 0)
        return (free[:, None] == np.arange(p)).astype(np.float64)

    def lam_max(self, corr: Array) -> float:
        return float(self._dual_norm(corr))

    def dual(self, corr: Array, lams: Array) -> tuple[Array, float] | None:
        return (lams / np.maximum(self._dual_norm(corr), lams), 0.0) if self.weights.all() else None

    def violation(self, coefs: Array, corr: Array, lams: Array, size: Array) -> Array:
        """The pull on a group is λw along b_g, or no longer than λw where b_g = 0."""
        norms, limit = self.norms(coefs), lams[:, None] * self.weights
        active = corr - coefs * (limit / nonzero_or_one(norms))[:, self.index]
        return np.abs(np.where(norms[:, self.index] > 0, active, self.shrink(corr, limit)))

    def _dual_norm(self, corr: Array) -> Array:
        return (self.norms(corr) / np.where(self.weights > 0, self.weights, np.inf)).max(axis=-1)
