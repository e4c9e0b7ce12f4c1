"""Trials of the time folds. The order of the rows within a fold does not matter."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import regcore as rc
from regcore.arrays import Indices
from regcore.exercises.calls import Fault, Function, call

BY_ROWS = "Likely mistake: splitting by rows rather than dates. Count distinct dates, in order."


def trials() -> Iterator[tuple[str, Callable[[Function], None]]]:
    """Each adds one difficulty, so that the first failure points at its cause."""
    rng, days = np.random.default_rng(0), np.arange(30)
    panel = np.repeat(days, rng.integers(2, 5, len(days)))
    weekdays = 100 + np.flatnonzero(np.arange(42) % 7 < 5)
    calendar = "Likely mistake: counting calendar days. Count the distinct dates that occur."
    yield "one row per date", partial(_judge, days, 3, 1, 5, "")
    yield "labels known 4 dates later", partial(_judge, days, 4, 4, 3, "")
    yield "several rows per date", partial(_judge, panel, 3, 3, 5, BY_ROWS)
    yield "rows out of order", partial(_judge, rng.permutation(panel), 3, 3, 5, BY_ROWS)
    yield "dates with gaps", partial(_judge, weekdays, 3, 3, 4, calendar)


def _judge(
    dates: Indices, n_folds: int, horizon: int, test_size: int, cause: str, function: Function
) -> None:
    answer = call(function, dates=dates, n_folds=n_folds, horizon=horizon, test_size=test_size)
    folds = list(answer) if np.iterable(answer) else []
    if len(folds) != n_folds or any(not np.iterable(f) or len(list(f)) != 2 for f in folds):
        raise Fault(f"It must return a list of {n_folds} (training, validation) pairs.")
    wanted = rc.time_folds(dates, n_folds, horizon, test_size)
    for number, (fold, right) in enumerate(zip(folds, wanted, strict=True), 1):
        train, validation = (_as_rows(part, len(dates)) for part in fold)
        if np.array_equal(train, right[0]) and np.array_equal(validation, right[1]):
            continue
        if cause:
            raise Fault(cause)
        last, first = dates[train].max(), dates[validation].min()
        if last + horizon > first:
            raise Fault(
                f"Likely mistake: leaked labels. Fold {number} validates from date {first} but "
                f"trains on date {last}, whose label is not known until date {last + horizon}."
            )
        same = np.array_equal(validation, right[1])
        verb, found, rows = (
            ("train", train, right[0]) if same else ("validate", validation, right[1])
        )
        raise Fault(
            f"Fold {number} should {verb} once on each row from {rows[0]} to {rows[-1]}, "
            f"but has {len(found)} rows from {found[0]} to {found[-1]}."
        )


def _as_rows(part: Any, n: int) -> Indices:
    rows = np.asarray(part)
    if not rows.size:
        raise Fault("A fold has no training rows or no validation rows.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise Fault(f"Folds must hold integer row numbers from 0 to {n - 1}, not masks or dates.")
    return np.sort(rows)
