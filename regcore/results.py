"""What fitting returns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from regcore.arrays import Array, Frozen, Mask
from regcore.certificates import Certificate
from regcore.prepare.checking import Names, as_matrix, column_names, require_finite


@dataclass(frozen=True, eq=False)
class _Model(Frozen, ABC):
    names: Names
    fill: Array | None  # the training means that stand in for missing values, if imputing
    classes: NDArray[Any] | None  # under logistic loss, the two labels in sorted order

    @abstractmethod
    def scores(self, X: ArrayLike) -> Array:
        """intercept + X·coef. Under logistic loss, the log-odds of `classes[1]`."""

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Values; or, under logistic loss, the likelier label."""
        scores = self.scores(X)
        return scores if self.classes is None else self.classes[(scores > 0).astype(np.intp)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of `classes[1]`."""
        if self.classes is None:
            raise ValueError('probabilities need a fit with loss="logistic"')
        return expit(self.scores(X))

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

    def scores(self, X: ArrayLike) -> Array:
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
            self.classes,
            float(self.lams[i]),
            float(self.intercepts[i]),
            self.coefs[i],
            bool(self.certified[i]),
            Certificate("duality_gap" if self.certificate_is_gap[i] else "kkt_residual", value),
        )

    def scores(self, X: ArrayLike) -> Array:
        """One row per λ, as for the predictions."""
        return self.intercepts[:, None] + self.coefs @ self._columns(X, self.coefs.shape[1]).T
