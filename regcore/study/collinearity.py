"""How nearly the numeric features repeat one another, in the open rows."""

from dataclasses import dataclass

import numpy as np

from regcore.prepare.centring import fill_with_means, scaled_rows
from regcore.study.design import Design

SINGULAR = 1e12  # beyond this ratio, the smallest eigenvalue is rounding error


@dataclass(frozen=True)
class Collinearity:
    condition: float  # of the correlation matrix; infinite if it is singular
    pairs: tuple[tuple[str, str, float], ...]  # the strongest correlations first


def collinearity(design: Design, pairs: int = 10) -> Collinearity | None:
    """One-hot columns always sum to one, so they are left out. None if no pair remains."""
    numeric = np.flatnonzero(~design.is_indicator)
    if len(numeric) < 2:
        return None
    X = design.open.X.take(numeric, axis=1)
    X = fill_with_means(X) if np.isnan(X).any() else X
    Z = scaled_rows(X, design.open.y, intercept=True, standardize=True)[0][:, :-1]
    correlations, condition = Z.T @ Z / len(Z), np.inf
    if len(Z) > len(numeric):
        low, high = np.linalg.eigvalsh(correlations)[[0, -1]]
        condition = high / low if low * SINGULAR > high else np.inf
    first, second = np.triu_indices(len(numeric), 1)
    r, names = correlations[first, second], [design.names[j] for j in numeric]
    strongest = np.argsort(-np.abs(r))[:pairs]
    return Collinearity(
        float(condition), tuple((names[first[k]], names[second[k]], float(r[k])) for k in strongest)
    )
