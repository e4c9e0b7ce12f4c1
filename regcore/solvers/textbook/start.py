"""The input checks that the textbook solvers share, kept out of their way."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array
from regcore.penalties.base import Penalty, checked_penalty
from regcore.prepare.checking import as_floats, as_number, as_sample, by_column, require_finite


def checked_start(
    X: ArrayLike, y: ArrayLike, penalty: Penalty, lam: float, start: ArrayLike | None
) -> tuple[Array, Array, Array]:
    """X, y and a copy of the first coefficients, as float64."""
    sample = as_sample(X, y)
    p = sample.X.shape[1]
    require_finite(sample.X, "X")
    as_number(lam, "lam")
    checked_penalty(penalty, p, sample.names)
    coef = np.zeros(p) if start is None else as_floats(by_column(start, X, "start"), "start").copy()
    if coef.shape != (p,):
        raise ValueError(f"start needs one value for each of the {p} columns")
    return sample.X, sample.y, coef
