"""The shape in which all data arrive."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore.arrays import Array, Frozen
from regcore.prepare.centring import scaled_rows
from regcore.prepare.checking import as_matrix


@dataclass(frozen=True, eq=False)
class Dataset(Frozen):
    X: Array
    y: Array
    names: tuple[str, ...]
    target: str
    credit: str
    dates: NDArray[Any] | None = None
    horizon: int = 1  # how many dates pass before a row's label is known
    truth: Array | None = None  # the true coefficients, known only in a simulation


def standardized(X: ArrayLike) -> Array:
    """Columns with mean 0 and (1/n) standard deviation 1. A constant column becomes zeros."""
    matrix = as_matrix(X)
    return scaled_rows(matrix, np.zeros(len(matrix)), intercept=True, standardize=True)[0][:, :-1]
