"""The worked example of a penalty of your own: a value and a prox are all that it takes."""

import numpy as np

from regcore.arrays import Array
from regcore.penalties.base import Penalty


class NonNegativeLasso(Penalty):
    """Σ b_j, where no coefficient may be negative."""

    def value(self, coef: Array) -> float:
        return float(np.sum(coef)) if np.min(coef) >= 0 else np.inf

    def prox(self, point: Array, step: float) -> Array:
        return np.maximum(point - step, 0.0)

    def lam_max(self, corr: Array) -> float:
        """Optional: it provides the default grid."""
        return max(float(corr.max()), 0.0)

    def __repr__(self) -> str:
        return "NonNegativeLasso()"
