"""Trials of the time folds. The order of the rows within a fold does not matter."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import regcore as rc
from regcore.arrays import Indices
from regcore.exercises.calls import Fault, Function, call
from regcore.exercises.messages import say


def trials() -> Iterator[tuple[str, Callable[[Function], None]]]:
    """Each adds one difficulty, so that the first failure points at its cause."""
    rng, days = np.random.default_rng(0), np.arange(30)
    panel = np.repeat(days, rng.integers(2, 5, len(days)))
    weekdays = 100 + np.flatnonzero(np.arange(42) % 7 < 5)
    calendar = say("calendar")
    yield say("daily"), partial(_judge, days, 3, 1, 5, "")
    yield say("long_labels"), partial(_judge, days, 4, 4, 3, "")
    yield say("panel"), partial(_judge, panel, 3, 3, 5, say("by_rows"))
    yield say("shuffled"), partial(_judge, rng.permutation(panel), 3, 3, 5, say("by_rows"))
    yield say("gaps"), partial(_judge, weekdays, 3, 3, 4, calendar)


def _judge(
    dates: Indices, n_folds: int, horizon: int, test_size: int, cause: str, function: Function
) -> None:
    answer = call(function, dates=dates, n_folds=n_folds, horizon=horizon, test_size=test_size)
    folds = list(answer) if np.iterable(answer) else []
    if len(folds) != n_folds or any(not np.iterable(f) or len(list(f)) != 2 for f in folds):
        raise Fault(say("not_folds", n_folds=n_folds))
    wanted = rc.time_folds(dates, n_folds, horizon, test_size)
    for number, (fold, right) in enumerate(zip(folds, wanted, strict=True), 1):
        train, validation = (_as_rows(part, len(dates)) for part in fold)
        if np.array_equal(train, right[0]) and np.array_equal(validation, right[1]):
            continue
        if cause:
            raise Fault(cause)
        last, first = dates[train].max(), dates[validation].min()
        if last + horizon > first:
            raise Fault(say("leak", number=number, first=first, last=last, known=last + horizon))
        same = np.array_equal(validation, right[1])
        key, found, rows = (
            ("should_train", train, right[0]) if same else ("should_validate", validation, right[1])
        )
        raise Fault(
            say(key, number=number, wanted=_span(rows), count=len(found), found=_span(found))
        )


def _span(rows: Indices) -> str:
    return say("span", first=rows[0], last=rows[-1])


def _as_rows(part: Any, n: int) -> Indices:
    rows = np.asarray(part)
    if not rows.size:
        raise Fault(say("empty_fold"))
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise Fault(say("not_rows", last=n - 1))
    return np.sort(rows)
