"""Turn what the caller passed into float64 arrays, or say what is wrong with it."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore.arrays import Array, Indices, Mask, every

Names = tuple[str, ...] | None


@dataclass(frozen=True)
class Sample:
    """Rows to fit. X is not scanned for NaN here: its sums reveal one at no extra cost."""

    X: Array
    y: Array
    names: Names = None
    classes: NDArray[Any] | None = None  # the labels that y's 0 and 1 stand for
    weights: Array | None = None

    def total(self, rows: Indices) -> float:
        """The weight of these rows; without weights, their number."""
        return len(rows) if self.weights is None else float(self.weights[rows].sum())


def as_floats(values: Any, name: str) -> Array:
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse; pass {name}.toarray()")
    try:
        array = np.asarray(values)
        if array.dtype == object and hasattr(values, "to_numpy"):
            array = values.to_numpy(dtype=object, na_value=np.nan)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got values of type {array.dtype}")
        floats = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        cause = _column_at_fault(values) or error
        raise ValueError(f"{name} must be a rectangular table of real numbers: {cause}") from None
    return np.where(values.mask, np.nan, floats) if np.ma.isMaskedArray(values) else floats


def _column_at_fault(values: Any) -> str | None:
    """Name the first column that holds something other than numbers."""
    if hasattr(values, "to_numpy") and hasattr(values, "isna"):
        values = values.astype(object).mask(values.isna())
    try:
        table = np.array(values, dtype=object)
    except ValueError:
        return None
    for j, column in enumerate(table.T if table.ndim == 2 else ()):
        try:
            column.astype(np.float64)
        except (TypeError, ValueError):
            label = (column_names(values) or range(j + 1))[j]
            return f"column {label!r} holds text or other values that are not numbers"
    return None


def aligned(values: Any, labels: Any, name: str, owner: str) -> Any:
    """A pandas object in the order of `labels`. What has no index is paired by position."""
    if labels is None or not hasattr(values, "reindex") or values.index.equals(labels):
        return values
    if values.index.is_unique and len(values) == len(labels):
        places = values.index.get_indexer(labels)
        if every(np.sort(places) == np.arange(len(places))):
            return values.iloc[places]
    raise ValueError(
        f"the index of {name} does not match {owner} one to one; "
        f"to pair them by position, pass {name}.to_numpy()"
    )


def is_labelled(values: Any) -> bool:
    """Whether a pandas object's last axis has labels other than 0, 1, 2, …"""
    return hasattr(values, "reindex") and list(values.axes[-1]) != list(range(values.shape[-1]))


def by_column(values: Any, X: Any, name: str) -> Any:
    """Coefficients that are labelled with X's column names, in the order of those columns."""
    if not is_labelled(values):
        return values
    return aligned(values.T, getattr(X, "columns", None), name, "the columns of X").T


def require_finite(values: Array, name: str, nan_advice: str = "") -> None:
    finite = np.isfinite(values)
    if not every(finite):
        where = tuple(int(i) for i in np.argwhere(np.atleast_1d(~finite))[0])
        place = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), where, strict=False))
        if np.isnan(np.atleast_1d(values)[where]):
            raise ValueError(f"{name} has a missing value (NaN) at {place}{nan_advice}")
        raise ValueError(f"{name} has an infinite value at {place}")


def as_matrix(X: ArrayLike) -> Array:
    matrix = as_floats(X, "X")
    if matrix.size == 0:
        raise ValueError(f"X is empty: its shape is {matrix.shape}")
    if matrix.ndim != 2:
        raise ValueError(
            f"X must be two-dimensional (rows × columns), not of shape {matrix.shape}; "
            "for a single feature use X.reshape(-1, 1)"
        )
    return matrix


def as_vector(values: ArrayLike, name: str) -> Array:
    vector = as_floats(values, name)
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, not of shape {vector.shape}")
    if not len(vector):
        raise ValueError(f"{name} is empty")
    require_finite(vector, name)
    return vector


def column_names(X: Any) -> Names:
    return tuple(map(str, X.columns)) if hasattr(X, "columns") else None


def as_labels(values: Any, name: str) -> tuple[NDArray[Any], Indices]:
    """The distinct labels in sorted order, and each entry's place among them."""
    labels = np.asarray(values)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1 or not len(labels):
        raise ValueError(
            f"{name} must be one-dimensional and not empty, not of shape {labels.shape}"
        )
    try:
        missing = labels != labels
        if labels.dtype == object:
            missing |= np.array([label is None for label in labels])
        if not missing.any():
            return np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError(f"{name} must hold labels of one kind, with none missing") from None
    raise ValueError(f"{name} has a missing value (NaN) at row {missing.argmax()}")


def as_sample(
    X: ArrayLike, y: ArrayLike, loss: str = "squared", ignored: Mask | None = None
) -> Sample:
    """What the `ignored` rows hold is overwritten, so that it cannot be found at fault."""
    matrix, classes = as_matrix(X), None
    if hasattr(X, "reindex") and hasattr(y, "reindex") and len(matrix) == np.shape(y)[0]:
        y = aligned(y, getattr(X, "index", None), "y", "that of X")
    if ignored is not None:
        matrix = np.where(ignored[:, None], 0.0, matrix)
        values = np.asarray(y) if loss == "logistic" else as_floats(y, "y")
        if values.shape[:1] == ignored.shape:
            y = values = values.copy()
            values[ignored] = values[~ignored][-1]
    if loss == "logistic":
        classes, places = as_labels(y, "y")
        if len(classes) != 2:
            found = "only one class" if len(classes) == 1 else f"{len(classes)} distinct values"
            found += "" if ignored is None else " where sample_weight is not zero"
            raise ValueError(f"y has {found}, but logistic loss needs exactly two classes")
        y = places
    target = as_vector(y, "y")
    if len(matrix) != len(target):
        raise ValueError(f"X has {len(matrix)} rows but y has {len(target)}")
    return Sample(matrix, target, column_names(X), classes)


def as_lams(lams: ArrayLike, name: str = "lams") -> Array:
    grid = as_vector(np.array(as_floats(lams, name), ndmin=1), name)
    if grid[grid.argmin()] < 0:
        raise ValueError(f"{name} must not be negative, got {grid.min():g}")
    return grid


def as_number(value: Any, name: str, low: float = 0.0, high: float = math.inf) -> float:
    if not isinstance(value, (float, Real)) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, got {value!r}")
    if not low <= float(value) <= high:
        if high < math.inf:
            raise ValueError(f"{name} must be between {low:g} and {high:g}, got {value}")
        rule = "must not be negative" if low == 0 else f"must be at least {low:g}"
        raise ValueError(f"{name} {rule}, got {value}")
    return float(value)


def as_positive(value: Any, name: str) -> float:
    if as_number(value, name) == 0:
        raise ValueError(f"{name} must be greater than zero")
    return float(value)


def as_count(value: Any, name: str, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, Integral)) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; got {value!r}")
    return int(value)


def require_usable(
    sample: Sample, variance: Array, rows: Indices | None, impute: bool = False
) -> None:
    """Name the cause of a variance that is NaN, or that float64 cannot hold."""
    if not impute and not np.isfinite(variance).all():
        require_finite(sample.X, "X", "; fit and path can fill it, given impute=True")
    suspect: Mask = ~((variance > 1e-280) & (variance < 1e280))
    for j in np.flatnonzero(suspect):
        is_y = j == sample.X.shape[1]
        column = (sample.y if is_y else sample.X[:, j])[slice(None) if rows is None else rows]
        largest = np.fmax.reduce(np.abs(column))
        if largest > 1e120 or 0 < largest < 1e-120:
            name = "y" if is_y else f"column {j} of X"
            raise ValueError(f"{name} is too extreme to square ({largest:g}); change its unit")
