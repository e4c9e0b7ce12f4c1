"""Turn a table into numbers. Which columns and categories exist is decided by the open rows."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from regcore.arrays import Array, Brief, Indices, Mask
from regcore.data.tables.limits import MOST_CELLS
from regcore.messages import Message, listed
from regcore.selection.folds import Fold
from regcore.study import timeline
from regcore.study.columns import Column, distinct, is_date, is_text, numbers, subjects
from regcore.study.plan import PENALTIES, Plan, refusal, remark
from regcore.study.splits import Rows

FEWEST_ROWS = 10
FEWEST_CASES = 3  # one to seal, one to validate on and one to learn from
MOST_LEVELS = 50
MOST_INDICATORS = 500  # one-hot columns, over all features


@dataclass(frozen=True, eq=False)
class Part(Brief):
    rows: Indices  # positions in the table
    X: Array  # gaps are still NaN: each fit fills them from its own training rows
    y: Array
    ties: Rows

    @property
    def dates(self) -> Array | None:
        return self.ties.periods


@dataclass(frozen=True, eq=False)
class Design(Brief):
    plan: Plan
    open: Part
    sealed: Part
    folds: list[Fold]  # positions among the open rows
    names: tuple[str, ...]
    groups: Indices  # the one-hot columns of one feature share a number
    is_indicator: Mask
    classes: tuple[str, ...]  # what 0 and 1 stand for, if the target was recoded
    remarks: tuple[Message, ...]


def design_of(frame: pd.DataFrame, plan: Plan) -> Design:
    require_columns(frame, plan)
    remarks: list[Message] = []
    y, classes = _target(frame[plan.target], plan)
    rows, ties = _usable_rows(frame, plan, y, remarks)
    split = ties.seal()
    opened, sealed = (rows[part] for part in split)
    if purged := len(rows) - len(opened) - len(sealed):
        remarks.append(remark("purged", rows=purged))
    if np.ptp(y[opened]) == 0:
        raise refusal("constant_target", column=plan.target)

    encoder = _Encoder(np.concatenate([opened, sealed]), len(opened), len(plan.features))
    for name in plan.features:
        if name == plan.target:
            raise refusal("target_as_feature", column=name)
        encoder.add(name, frame[name])
    if not encoder.names:
        raise refusal("no_features", levels=MOST_LEVELS)
    X, widths = encoder.matrix(), encoder.widths()
    open_part = Part(opened, X[: len(opened)], y[opened], ties.take(split[0]))
    return Design(
        plan,
        open_part,
        Part(sealed, X[len(opened) :], y[sealed], ties.take(split[1])),
        open_part.ties.folds(),
        tuple(encoder.names),
        np.repeat(np.arange(len(widths)), widths),
        np.repeat([levels is not None for _, levels in encoder.kept], widths),
        classes,
        (*remarks, *encoder.remarks),
    )


def require_columns(frame: pd.DataFrame, plan: Plan) -> None:
    for name in (plan.target, plan.date, plan.asset, *plan.within, *plan.features):
        if name is not None and name not in frame.columns:
            raise refusal("no_such_column", column=name)
    if plan.penalty not in PENALTIES:
        raise ValueError(f"penalty must be one of {', '.join(PENALTIES)}; got {plan.penalty!r}")
    if plan.horizon is not None and not (isinstance(plan.horizon, Integral) and plan.horizon >= 1):
        raise ValueError(f"horizon must be a whole number, 1 or more; got {plan.horizon!r}")


def _target(column: Column, plan: Plan) -> tuple[Array, tuple[str, ...]]:
    if column.isna().all():
        raise refusal("empty_target", column=plan.target)
    if is_date(column):
        raise refusal("date_target", column=plan.target)
    if plan.loss == "squared" and not is_text(column):
        return numbers(column), ()
    codes, labels = pd.factorize(column, sort=True)
    if len(labels) != 2:
        key = "constant_target" if len(labels) == 1 else "text_target"
        raise refusal(key, column=plan.target, values=len(labels), listed=listed(labels))
    return np.where(codes < 0, np.nan, codes), tuple(map(str, labels))


def _usable_rows(
    frame: pd.DataFrame, plan: Plan, y: Array, remarks: list[Message]
) -> tuple[Indices, Rows]:
    if plan.horizon is None:
        key = "horizon_needed" if plan.date is not None else "order_needed"
        raise refusal(key, column=plan.target)
    assets = None if plan.asset is None else subjects(frame[plan.asset])
    times = None
    if plan.date is not None:
        times = timeline.stamps(frame, plan.date, plan.within)
    elif plan.horizon > 1 and assets is None:  # overlapping labels: the rows are the periods
        times = np.arange(len(y), dtype=float)
    usable = np.ones(len(y), dtype=bool)
    for key, values in (("no_target", y), ("no_date", times)):
        if values is not None and (lost := usable & np.isnan(values)).any():
            remarks.append(remark(key, rows=int(lost.sum())))
            usable &= ~lost
    if usable.sum() < FEWEST_ROWS:
        raise refusal("too_few_rows", rows=int(usable.sum()), fewest=FEWEST_ROWS)
    rows = np.flatnonzero(usable)
    assets = None if assets is None else assets[rows]
    if times is not None:
        times = times[rows]
        if assets is not None and (count := pd.DataFrame({0: times, 1: assets}).duplicated().sum()):
            remarks.append(remark("repeated", rows=int(count)))
        times = timeline.periods(times, assets)
    classes = y[rows] if len(distinct(y[rows])) == 2 else None
    if (
        classes is not None
        and (rare := np.unique(classes, return_counts=True)[1].min()) < FEWEST_CASES
    ):
        raise refusal("rare_class", column=plan.target, rows=int(rare), fewest=FEWEST_CASES)
    return rows, Rows(len(rows), times, plan.horizon, assets, classes)


class _Encoder:
    """Decides each feature's columns, and then writes them all into one matrix.

    A category that a fold's training rows lack is a column of zeros there, and gets a
    coefficient of exactly zero. So one encoding serves as if each fold had made its own.
    """

    def __init__(self, rows: Indices, n_open: int, features: int) -> None:
        self.rows, self.n_open = rows, n_open
        self.room = min(MOST_INDICATORS, MOST_CELLS // len(rows) - features)
        self.kept: list[tuple[Column, Array | None]] = []  # with its levels, if it is text
        self.names: list[str] = []
        self.remarks: list[Message] = []

    def add(self, name: str, column: Column) -> None:
        values = numbers(column)[self.rows]
        missing = np.isnan(values)
        seen = values[: self.n_open][~missing[: self.n_open]]
        if not len(seen) or seen.min() == seen.max():
            self._note("constant" if len(seen) else "empty", name)
            return
        if not is_text(column):
            self.kept.append((column, None))
            self.names.append(name)
            if is_date(column):
                self._note("as_days", name)
        elif not self._one_hot(name, column, values[~missing], np.unique(seen)):
            return
        if missing.any():
            self._note("filled", name, cells=int(missing.sum()))

    def _one_hot(self, name: str, column: Column, codes: Array, levels: Array) -> bool:
        most = min(MOST_LEVELS, self.n_open // 2)
        if len(levels) > min(most, self.room):
            key = "many_levels" if len(levels) > most else "no_room"
            self._note(key, name, levels=len(levels), most=most, room=max(self.room, 0))
            return False
        self.room -= len(levels)
        labels = pd.factorize(column, sort=True)[1]
        self.kept.append((column, levels))
        self.names += [f"{name} = {labels[int(level)]}" for level in levels]
        self._note("encoded", name, levels=len(levels))
        if unseen := np.count_nonzero(~np.isin(codes, levels)):
            self._note("unseen", name, rows=int(unseen))
        return True

    def widths(self) -> list[int]:
        return [1 if levels is None else len(levels) for _, levels in self.kept]

    def matrix(self) -> Array:
        X, widths = np.empty((len(self.rows), len(self.names))), self.widths()
        for (column, levels), end, width in zip(self.kept, np.cumsum(widths), widths, strict=True):
            values = numbers(column)[self.rows, None]
            if levels is not None:
                values = np.where(np.isnan(values), np.nan, values == levels)
            X[:, end - width : end] = values
        return X

    def _note(self, key: str, column: str, **fields: int) -> None:
        self.remarks.append(remark(key, column=column, **fields))
