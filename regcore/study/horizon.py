"""How many periods pass before a row's target is known."""

import numpy as np
import pandas as pd

from regcore.arrays import Array, Indices
from regcore.study import names
from regcore.study.columns import Column, distinct, is_date, is_text, numbers, subjects
from regcore.study.plan import Plan
from regcore.study.roles import YEARS
from regcore.study.timeline import periods, stamps

OVERLAP = 0.5  # successive returns this alike must share days
CALENDAR_DAYS = 7 / 5  # in a trading day


def horizon_of(frame: pd.DataFrame, plan: Plan) -> int | None:
    """From the target's name and the spacing of the dates. None means that the reader must say."""
    forward, span = names.says(plan.target, names.FORWARD), names.span(plan.target)
    if plan.date is None:
        return None if forward and plan.asset is None else 1
    times = stamps(frame, plan.date, plan.within)
    known = ~np.isnan(times)
    assets = np.zeros(len(frame), int) if plan.asset is None else subjects(frame[plan.asset])
    times = periods(times[known], assets[known])
    if span is None:
        is_return = names.says(plan.target, names.RETURN)
        y = numbers(frame[plan.target])[known]
        return None if forward or (is_return and _overlaps(y, times, assets[known])) else 1
    if span.unit is None:
        return span.count
    finest = (plan.date, *plan.within)[-1]
    if not is_date(frame[finest]) and names.span(f"1 {finest}") == names.Span(1, span.unit):
        return span.count  # weeks ahead, in a table that counts weeks
    step = _days_per_period(frame[plan.date][known], times)
    if step is None or step < 0.9:  # within a day, `5m` may well be minutes
        return None
    days = span.count * names.DAYS[span.unit]
    if span.unit == "d":
        return span.count if step < 2 else _rounded_up(days * CALENDAR_DAYS / step)
    return _rounded_up(days / step)


def _rounded_up(count: float) -> int:
    return max(1, int(np.ceil(count - 0.1)))  # months are not quite equal


def _days_per_period(column: Column, times: Array) -> float | None:
    every = distinct(times)
    if len(every) < 2 or is_text(column):
        return None
    if is_date(column):
        steps = np.diff(every)
        usual = np.median(steps)
        return float(usual if usual < 0.9 else steps[steps <= 5 * usual].mean())
    if not YEARS[0] <= column.min() <= column.max() <= YEARS[1]:
        return None
    in_a_year = pd.Series(times).groupby(np.floor(numbers(column)))
    return names.DAYS["y"] / float(in_a_year.nunique().max())


def _overlaps(y: Array, times: Array, assets: Indices) -> bool:
    order = np.lexsort([times, assets])
    series = pd.Series(y[order]).groupby(assets[order])
    now = pd.Series(y[order]) - series.transform("mean")
    products = now * now.groupby(assets[order]).shift()
    return bool(products.mean() > OVERLAP * (now**2).mean())
