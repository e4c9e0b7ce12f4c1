"""Array types and the few helpers that every module shares."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)


def row_dot(a: Array, b: Array) -> Array:
    """Dot products along the last axis, for stacks of vectors."""
    products: Array = np.vecdot(a, b)
    return products


def every(values: NDArray[Any]) -> bool:
    """`values.all()`, in a third of the time on the small arrays that every call checks."""
    return bool(np.count_nonzero(values) == values.size)


def nonzero_or_one(values: Array) -> Array:
    """Make `values` safe to divide by: a column of size zero is left as it is."""
    return values if every(values) else values + (values == 0)


@dataclass(frozen=True, eq=False)
class Frozen:
    """A result whose arrays cannot be written to either."""

    def __post_init__(self) -> None:
        field: Any
        for field in vars(self).values():
            if isinstance(field, np.ndarray):
                field.setflags(write=False)
