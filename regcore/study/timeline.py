"""Put rows in time order, and gather their time stamps into periods."""

import numpy as np
import pandas as pd

from regcore.arrays import Array, Indices
from regcore.study.columns import Column, distinct, is_date, is_text, numbers
from regcore.study.plan import Plan, refusal

PANEL_ROWS = 8  # an asset with fewer has no rhythm of its own to go by
SAME_PERIOD = 0.8  # of the usual step; a short month is 0.9 of a long one


def ordered(column: Column) -> Array | None:
    """Numbers that rise with time. Text qualifies if only its digits vary: FY19, 2019/20."""
    if not is_text(column):
        return numbers(column)
    codes, labels = pd.factorize(column)
    texts = pd.Series(labels, dtype=str)
    if texts.str.replace(r"\d+", "0", regex=True).nunique() != 1:
        return None
    parts = np.array(texts.str.findall(r"\d+").tolist(), dtype=float)
    if not parts.size or (parts.shape[1] > 1 and parts[:, 0].min() < 1000):
        return None  # which part is the year?
    return np.where(codes < 0, np.nan, np.unique(parts, axis=0, return_inverse=True)[1][codes])


def stamps(frame: pd.DataFrame, date: str, within: tuple[str, ...] = ()) -> Array:
    """A number for each row's time; days, if the column holds dates. NaN where it is missing."""
    parts = []
    for name in (date, *within):
        if (part := ordered(frame[name])) is None:
            raise refusal("text_dates", column=name)
        parts.append(part)
    total = parts[0]
    for part in parts[1:]:
        coarse, fine = (np.searchsorted(distinct(each), each) for each in (total, part))
        total = np.where(np.isnan(total + part), np.nan, coarse * (fine.max() + 1.0) + fine)
    return total


def periods(times: Array, assets: Indices | None) -> Array:
    """Each row's period, named by the first time stamp in it.

    Assets may close seconds apart, or end their months on different days. Stamps that lie within
    one step of an asset's own rhythm are one period, so that a horizon means the same for all.
    """
    if assets is None or not len(assets) or np.median(np.bincount(assets)[assets]) < PANEL_ROWS:
        return times
    order = np.lexsort([times, assets])
    steps = np.diff(times[order])[np.diff(assets[order]) == 0]
    if not (steps > 0).any():
        return times
    every, starts = distinct(times), [0]
    following = np.searchsorted(every, every + SAME_PERIOD * np.median(steps[steps > 0])).tolist()
    while (start := max(following[starts[-1]], starts[-1] + 1)) < len(every):
        starts.append(start)
    return every[starts][np.searchsorted(every[starts], times, side="right") - 1]


def written(frame: pd.DataFrame, plan: Plan, row: int) -> str:
    """A row's time, as the reader would write it."""

    def part(column: Column) -> str:
        value = column.iloc[row]
        if is_date(column):
            return f"{value:%Y-%m-%d}" if value == value.normalize() else f"{value:%Y-%m-%d %H:%M}"
        return str(value).removesuffix(".0")

    return "-".join(part(frame[name]) for name in (plan.date, *plan.within) if name is not None)
