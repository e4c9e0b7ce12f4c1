"""Array types and the few helpers that every module shares."""

from dataclasses import dataclass, fields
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


class Brief:
    """A dataclass that prints as one line: its numbers, and the shapes of its arrays."""

    def __init_subclass__(cls) -> None:
        # `dataclass` leaves alone only what the class itself defines.
        cls.__repr__ = Brief.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        shown = ((f.name, getattr(self, f.name)) for f in fields(self) if f.repr)  # type: ignore[arg-type]
        parts = (f"{name}={_in_brief(value)}" for name, value in shown if value is not None)
        return f"{type(self).__name__}({', '.join(parts)})"


def _in_brief(value: Any) -> str:
    if isinstance(value, np.generic | np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, np.ndarray | tuple | list):
        shape = value.shape if isinstance(value, np.ndarray) else (len(value),)
        few = len(shape) == 1 and shape[0] <= 10 and all(np.isscalar(each) for each in value)
        items = ", ".join(map(_in_brief, np.array(value).tolist())) if few else ""
        return f"[{items}]" if few and len(items) < 100 else f"<{'×'.join(map(str, shape))}>"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_in_brief(each)}" for key, each in value.items()) + "}"
    return text if len(text := repr(value)) < 80 else f"{type(value).__name__}(…)"


@dataclass(frozen=True, eq=False)
class Frozen(Brief):
    """A result whose arrays cannot be written to either."""

    def __post_init__(self) -> None:
        field: Any
        for field in vars(self).values():
            if isinstance(field, np.ndarray):
                field.setflags(write=False)
