"""What a row is: which column says when it was observed, and which says of whom."""

import numpy as np
import pandas as pd

from regcore.arrays import Array, Indices
from regcore.study import names
from regcore.study.columns import Column, are_whole, distinct, is_date, is_text, numbers, subjects
from regcore.study.design import MOST_LEVELS
from regcore.study.names import says
from regcore.study.splits import FEWEST_PERIODS, FEWEST_SUBJECTS
from regcore.study.timeline import ordered, periods, stamps

MANY = 10  # fewer distinct values than this are categories, unless the name says otherwise
YEARS = (1600, 2200)
UNIX_SECONDS = (3e8, 4e9)


def tells_time(name: str, column: Column) -> bool:
    """Dates do. Numbers and text need two of: a period's name, a calendar's values, time order."""
    if is_date(column):
        return True
    named = says(name, names.PERIOD)
    if says(name, names.LIFE_EVENT) or says(name, names.DURATION):
        return False
    if not named and (is_text(column) or not YEARS[0] <= column.min() <= column.max() <= YEARS[1]):
        return False
    times = ordered(column)
    if times is None or len(values := distinct(times)) < 2:
        return False
    steps = np.diff(values)
    even = bool(np.isclose(steps, np.median(steps), rtol=0.2).mean() > 0.8)
    if not named:
        return even and _in_order(times)
    if _on_a_calendar(values) or (even and _in_order(times)):
        return True
    # Shuffled rows: a bare `period` counts on, where `month` or `day_of_week` goes round.
    goes_round = any(says(name, part) and values[-1] <= most for part, most in names.PARTS)
    bare = names.PERIOD.fullmatch(names.ID.sub("", names.words(name)).strip()) is not None
    return bare and even and not goes_round and len(values) >= MANY


def _on_a_calendar(values: Array) -> bool:
    """2019, 2019.25, 20191, 201902 and so on; or seconds since 1970, or thousandths of them."""
    ranges = [np.multiply(YEARS, 10**digits) for digits in range(5)]
    ranges += [np.multiply(UNIX_SECONDS, 1000**k) for k in range(4)]
    return any(low <= values[0] and values[-1] <= high for low, high in ranges)


def _in_order(times: Array) -> bool:
    """Sorted either way, or sorted for one subject after another."""
    steps = np.diff(times[~np.isnan(times)])
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(min(rises, falls) <= (rises + falls) / FEWEST_PERIODS)


def finer_parts(frame: pd.DataFrame, date: str) -> tuple[str, ...]:
    """The month and the day that stand in columns of their own beside a year."""
    own = [k for k, (part, _) in enumerate(names.PARTS) if says(date, part)]
    values = ordered(frame[date])
    if is_date(frame[date]) or values is None or not are_whole(values):
        return ()
    if not own and not np.nanmax(values, initial=0) <= YEARS[1]:
        return ()
    return tuple(
        name
        for part, most in names.PARTS[max(own, default=-1) + 1 :]
        for name in frame.columns
        if says(name, part) and frame[name].dtype.kind in "if" and frame[name].max() <= most
    )


def best_date(frame: pd.DataFrame, candidates: list[str], subject: str | None) -> str | None:
    """Of the columns that tell time, the one that says when a row was observed."""
    found = {}
    for name in candidates:
        if says(name, names.LIFE_EVENT) or says(name, names.FORWARD):
            continue
        times = stamps(frame, name, finer_parts(frame, name))
        count = len(distinct(times))
        if count < FEWEST_PERIODS or np.isnan(times).mean() > 0.5:
            continue
        if subject is not None and is_fixed(times, subjects(frame[subject])):
            continue
        plain = names.PERIOD.fullmatch(names.words(name)) is not None
        found[name] = is_date(frame[name]), plain, _in_order(times), count
    return max(found, key=found.__getitem__, default=None)


def is_fixed(values: Array, subject: Indices) -> bool:
    """Whether each subject has one value, although most rows belong to one that comes again."""
    known = ~np.isnan(values)
    values, subject = values[known], subject[known]
    one = np.empty(subject.max(initial=0) + 1)
    one[subject] = values
    return len(np.unique(subject)) <= len(subject) / 1.5 and bool((one[subject] == values).all())


def is_code(name: str, column: Column) -> bool:
    """Whether the values name things, where a feature's would measure them."""
    if is_date(column) or not (is_text(column) or are_whole(numbers(column))):
        return False
    if says(name, names.ID):
        return True
    if names.names_subject(name) and says(name, names.CODE):
        return True
    if names.names_subject(name) and is_text(column):
        return column.nunique() >= FEWEST_SUBJECTS
    if says(name, names.CODE):
        return column.nunique() >= MANY
    if is_text(column):
        return False
    low, high = column.min(), column.max()
    if low >= 1e5 and high - low < low / 100:  # 600001, 600002 and so on
        return column.nunique() >= FEWEST_SUBJECTS
    # Subjects numbered one after another; `stock` or `family` could also be a quantity.
    codes = subjects(column)
    sizes = np.bincount(codes)
    if names.names_subject(name):
        return len(sizes) >= FEWEST_SUBJECTS and (_in_blocks(codes) or _is_numbering(column, sizes))
    return (
        len(sizes) >= MANY
        and _in_blocks(codes)
        and np.ptp(sizes) == 0 < sizes[0] - 1
        and (high - low == len(sizes) - 1)
    )


def _in_blocks(codes: Indices) -> bool:
    return bool((np.diff(codes) >= 0).all())


def _is_numbering(column: Column, sizes: Indices) -> bool:
    """Equally many rows for each, or a long run of numbers with none left out."""
    unbroken = column.max() - column.min() == len(sizes) - 1
    return bool(np.ptp(sizes) == 0 or (unbroken and len(sizes) >= MANY))


def best_subject(frame: pd.DataFrame, codes: list[str], date: str | None) -> str | None:
    """The column whose repeated values mark rows of one subject or asset.

    Keeping a mere category together costs a feature, while splitting a subject gives a false
    score. So text that is laid out as subjects are counts too, whatever its name.
    """
    times = None if date is None else stamps(frame, date, finer_parts(frame, date))
    found = {}
    for name in frame.columns:
        if name not in codes and (not is_text(frame[name]) or says(name, names.PERIOD)):
            continue
        subject = subjects(frame[name])
        sizes = np.bincount(subject)
        if name == date or not 1 < len(sizes) < len(frame) or frame[name].isna().mean() > 0.5:
            continue
        panel = times is not None and _is_panel(times, subject)
        if panel or (
            len(sizes) >= FEWEST_SUBJECTS if name in codes else _like_subjects(frame, subject)
        ):
            likely = is_text(frame[name]) if panel else name in codes
            found[name] = panel, names.names_subject(name), likely, len(sizes)
    return max(found, key=found.__getitem__, default=None)


def _is_panel(times: Array, subject: Indices) -> bool:
    """Most subjects appear in a period, and nearly always just once."""
    if not (known := ~np.isnan(times)).any():
        return False
    pairs = pd.DataFrame({"period": periods(times[known], subject[known]), "of": subject[known]})
    full = len(pairs) / (pairs.period.nunique() * pairs.of.nunique())
    shared = len(pairs) >= 1.5 * len(distinct(times))
    return bool(pairs.duplicated().mean() < 0.02 and (shared or full > 0.9))


def _like_subjects(frame: pd.DataFrame, subject: Indices) -> bool:
    sizes = np.bincount(subject)
    if len(sizes) < MANY:
        return False
    if len(sizes) > MOST_LEVELS or np.ptp(sizes) == 0 or _in_blocks(subject):
        return True
    measures = frame.select_dtypes("float").iloc[:, -MOST_LEVELS:]
    return any(
        is_fixed(numbers(column), subject) and column.nunique() >= MANY
        for _, column in measures.items()
    )
