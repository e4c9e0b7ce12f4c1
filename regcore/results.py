"""What fitting returns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore.arrays import Array, Frozen, Mask
from regcore.certificates import Certificate
from regcore.prepare.checking import Names, as_matrix, column_names, require_finite
from regcore.special import sigmoid

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure


def labels(names: Names, p: int) -> list[str]:
    return list(names or (f"x{j}" for j in range(p)))


@dataclass(frozen=True, eq=False)
class _Model(Frozen, ABC):
    names: Names = field(repr=False)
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
        return sigmoid(self.scores(X))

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

    def to_frame(self) -> "DataFrame":
        """A row for each column of X. The intercept is in `intercept`."""
        from regcore.display import tables

        return tables.by_term(labels(self.names, len(self.coef)), {"coef": self.coef})

    def plot(self) -> "Figure":
        from regcore.display import plots

        title = f"coefficient at λ = {self.lam:.3g}"
        return plots.bars(self.coef, labels(self.names, len(self.coef)), title)


@dataclass(frozen=True, eq=False)
class Path(_Model):
    """Solutions along a grid of λ, one row each. `path[i]` is the i-th as a `Fit`."""

    lams: Array
    intercepts: Array
    coefs: Array
    certified: Mask
    certificate_values: Array = field(repr=False)
    certificate_is_gap: Mask = field(repr=False)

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

    def to_frame(self) -> "DataFrame":
        """The coefficients: a row for each λ, and a column for each column of X."""
        from regcore.display import tables

        return tables.by_lam(self.lams, labels(self.names, self.coefs.shape[1]), self.coefs)

    def plot(self) -> "Figure":
        from regcore.display import plots

        names = labels(self.names, self.coefs.shape[1])
        return plots.lines(self.lams, self.coefs, names, "coefficient")
