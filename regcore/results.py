"""What fitting returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, Mask
from regcore.certificates import Certificate
from regcore.inputs import Names, as_matrix, column_names, require_finite


@dataclass(frozen=True, eq=False)
class _Model(Frozen):
    names: Names
    fill: Array | None  # the training means that stand in for missing values, if imputing

    def _columns(self, X: ArrayLike, p: int) -> Array:
        matrix, names = as_matrix(X), column_names(X)
        if matrix.shape[1] != p:
            raise ValueError(f"X has {matrix.shape[1]} columns but the fit has {p}")
        if names and self.names and names != self.names:
            if set(names) != set(self.names) or len(set(names)) < p:
                raise ValueError(f"X has the columns {names} but the fit has {self.names}")
            matrix = matrix[:, [names.index(name) for name in self.names]]
        if self.fill is not None:
            matrix = np.where(np.isnan(matrix), self.fill, matrix)
        require_finite(matrix, "X")
        return matrix


@dataclass(frozen=True, eq=False)
class Fit(_Model):
    """The solution at one λ, in the caller's units."""

    lam: float
    intercept: float
    coef: Array
    converged: bool
    certificate: Certificate

    def predict(self, X: ArrayLike) -> Array:
        return self.intercept + self._columns(X, len(self.coef)) @ self.coef


@dataclass(frozen=True, eq=False)
class Path(_Model):
    """Solutions along a grid of λ, one row each. `path[i]` is the i-th as a `Fit`."""

    lams: Array
    intercepts: Array
    coefs: Array
    certified: Mask
    certificate_values: Array
    certificate_is_gap: Mask

    @property
    def converged(self) -> bool:
        return bool(self.certified.all())

    @property
    def certificates(self) -> tuple[Certificate, ...]:
        return tuple(self[i].certificate for i in range(len(self)))

    def __len__(self) -> int:
        return len(self.lams)

    def __getitem__(self, i: int) -> Fit:
        value = float(self.certificate_values[i])
        return Fit(
            self.names,
            self.fill,
            float(self.lams[i]),
            float(self.intercepts[i]),
            self.coefs[i],
            bool(self.certified[i]),
            Certificate("duality_gap" if self.certificate_is_gap[i] else "kkt_residual", value),
        )

    def predict(self, X: ArrayLike) -> Array:
        """One row of predictions per λ."""
        return self.intercepts[:, None] + self.coefs @ self._columns(X, self.coefs.shape[1]).T
