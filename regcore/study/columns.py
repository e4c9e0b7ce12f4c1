"""A table's columns as arrays."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from regcore.arrays import Array, Indices

Column: TypeAlias = "pd.Series[Any]"


def is_date(column: Column) -> bool:
    return is_datetime64_any_dtype(column)


def is_text(column: Column) -> bool:
    return not (is_numeric_dtype(column) or is_date(column))


def numbers(column: Column) -> Array:
    """Dates count days, and text its place in sorted order. Infinite is as good as missing."""
    if is_text(column):
        places = pd.factorize(column, sort=True)[0]
        return np.where(places < 0, np.nan, places)
    if is_date(column):
        column = (column - pd.Timestamp(0, unit="s", tz=column.dt.tz)) / pd.Timedelta(days=1)
    values = column.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def subjects(column: Column) -> Indices:
    """A number for each subject. A row that names none is a subject by itself."""
    codes, labels = pd.factorize(column)
    return np.where(codes < 0, len(labels) + np.cumsum(codes < 0) - 1, codes)


def distinct(values: Array) -> Array:
    return np.unique(values[~np.isnan(values)])


def are_whole(values: Array) -> bool:
    return not (np.floor(values) < values).any()
