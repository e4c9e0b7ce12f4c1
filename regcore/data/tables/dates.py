"""Reading a column of text as dates: each form is rewritten as year-month-day, then parsed."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

from regcore.data.tables.cells import Cells, matches, replaced, sample

MONTHS = "january february march april may june july august september october november december"
DATE_NAME = re.compile(r"(?i)date|datum|month|period|time|day|^dt$|^ym|yyyy|caldt|日期|时间|月")
_MONTH = "(?:" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in MONTHS.split()) + "|sept)"
_YEAR = r"((?:1[6-9]|2[01])\d\d)"
_TIME = r"((?:[ T]+\d\d?:\d\d.*)?)$"
YEAR_LAST = r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)" + _TIME
SHORT_YEAR = rf"(?i)^(?:\d\d?[-/. ]+(?:\d\d?|{_MONTH})|{_MONTH})[-/. ]+\d\d(?: |$)"
ZONED = r":\d\d(?:\.\d+)? ?(?:Z|[-+]\d\d:?\d\d)$"
_ISO = r"^\d{4}-\d\d?-\d\d?" + _TIME
_COMPACT = rf"^{_YEAR}(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?$"
_WEEK = rf"(?i)^{_YEAR}[- ]?W(\d\d?)(?:-?([1-7]))?$"
_SERIAL = r"^[1-5]\d{4}$"  # a spreadsheet's date that has lost its format, such as 43833
_PARTS = {"Q1": 1, "Q2": 4, "Q3": 7, "Q4": 10, "H1": 1, "H2": 7}

# Each pattern, and how to rewrite it. A period stands for its first day.
_FORMS = [
    (rf"^{_YEAR} ?[/.年] ?(\d\d?) ?[/.月] ?(\d\d?) ?日?" + _TIME, r"\1-\2-\3\4"),
    (rf"^{_YEAR}(?:[-/年]|[- ]?[Mm])(\d\d?)月?$", r"\1-\2-1"),
    (rf"^(\d\d?)[-/]{_YEAR}$", r"\2-\1-1"),
    *[(rf"(?i)^{_YEAR}[-:/ ]?{p}$", rf"\1-{m}-1") for p, m in _PARTS.items()],
    *[(rf"(?i)^(?:{p}[-/ ]+|{p[::-1]} ?)(\d{{4}}|\d\d)$", rf"\1-{m}-1") for p, m in _PARTS.items()],
    (rf"(?i)^(\d\d?)[-/. ]*({_MONTH})[-/., ]*(\d{{4}}|\d\d)" + _TIME, r"\3-\2-\1\4"),
    (rf"(?i)^({_MONTH})[. ]+(\d\d?),? +(\d{{4}})" + _TIME, r"\3-\1-\2\4"),
    (rf"(?i)^({_MONTH})[-. ]+(\d{{4}}|\d\d)$", r"\2-\1-1"),
]
ANY_FORM = "|".join(f"(?:{form})" for form in [_ISO, YEAR_LAST, _WEEK, *dict(_FORMS)])


def are_dates(cells: Cells, name: str, leading: bool) -> bool:
    """Whether to read the cells as dates. 192607 is also a number, so it needs more evidence."""
    some = sample(cells)
    if matches(some, ANY_FORM).mean() > 0.5:
        return True
    if re.search(r"(?i)(?:^|[ _])date$|^datum$|日期$", name) and matches(cells, _SERIAL).all():
        return True
    compact = matches(some, _COMPACT).mean()
    if not name or DATE_NAME.search(name):
        return bool(compact > 0.75)
    if compact < 1 or re.search(r"(?i)id$|code|代码", name):
        return False
    return bool(matches(cells, _COMPACT).all()) and len(some.unique()) >= (3 if leading else 12)


def evidence(cells: Cells) -> tuple[bool | None, str | None]:
    """Whether the cells prove that the day is first, or else a cell that reads two ways."""
    cells = cells.filter(matches(cells, YEAR_LAST))
    first, second = (np.array(replaced(cells, YEAR_LAST, n).cast("int8")) for n in (r"\1", r"\2"))
    for_day = ((first > 12) & (second <= 12)).sum()
    for_month = ((second > 12) & (first <= 12)).sum()
    if for_day or for_month:
        return bool(for_day > for_month), None
    both = (first != second) & (np.minimum(first, second) > 0) & (np.maximum(first, second) <= 12)
    return None, cells[int(np.argmax(both))].as_py() if both.any() else None


def parse(cells: Cells, dayfirst: bool) -> NDArray[np.datetime64]:
    """The dates, with NaT for each cell that is not one."""
    coded = cells.dictionary_encode()  # a panel repeats its dates
    text = coded.dictionary
    if len(text) and matches(text, _SERIAL).all():
        text = pa.array([str(np.datetime64("1899-12-30") + int(day)) for day in text.to_pylist()])
    elif matches(text, f"^{_YEAR}$").all():
        text = replaced(text, "^(.+)$", r"\1-1-1")
    elif not matches(text, _ISO).all():
        if matches(text, _WEEK).any():
            text = pa.array([re.sub(_WEEK, _week_day, cell) for cell in text.to_pylist()])
        text = replaced(replaced(text, _COMPACT, r"\1-\2-\3"), r"^(\d{4}-\d\d)-$", r"\1-1")
        text = replaced(text, YEAR_LAST, r"\3-\2-\1\4" if dayfirst else r"\3-\1-\2\4")
        for pattern, rewritten in _FORMS:
            text = replaced(text, pattern, rewritten)
        if matches(text, "-[A-Za-z]").any():
            for number, month in enumerate(MONTHS.split(), 1):
                text = replaced(text, f"(?i)-{month[:3]}[a-z]*-", f"-{number}-")
        text = replaced(replaced(text, r"^([0-5]\d|6[0-8])-", r"20\1-"), r"^(\d\d)-", r"19\1-")
    text = pc.if_else(matches(text, _ISO), text, "")

    morning, afternoon = matches(text, "(?i)am$"), matches(text, "(?i)pm$")
    clock = replaced(text, "(?i) ?[ap]m$", "").to_pandas()
    times = pd.to_datetime(clock, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
    hour = times.dt.hour.to_numpy()
    shift = 12 * (afternoon & (hour < 12)) - 12 * (morning & (hour == 12))
    dates = times.to_numpy("datetime64[us]") + shift.astype("timedelta64[h]")
    return dates[coded.indices.to_numpy()]


def _week_day(week: re.Match[str]) -> str:
    try:
        return str(date.fromisocalendar(*map(int, week.groups("1"))))
    except ValueError:  # not every year has a week 53
        return ""
