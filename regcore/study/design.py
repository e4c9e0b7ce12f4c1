"""Turn a table into numbers. Which columns and categories exist is decided by the open rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from regcore.arrays import Array, Indices, Mask
from regcore.data.tables.limits import MOST_CELLS
from regcore.study.plan import Plan, Remark, StudyError
from regcore.study.splits import Dates, seal

FEWEST_ROWS = 10
MOST_LEVELS = 50
MOST_INDICATORS = 500  # one-hot columns, over all features


@dataclass(frozen=True, eq=False)
class Part:
    rows: Indices  # positions in the table
    X: Array  # gaps are still NaN: each fit fills them from its own training rows
    y: Array
    dates: Dates


@dataclass(frozen=True, eq=False)
class Design:
    plan: Plan
    open: Part
    sealed: Part
    names: tuple[str, ...]
    groups: Indices  # the one-hot columns of one feature share a number
    is_indicator: Mask
    classes: tuple[str, ...]  # what 0 and 1 stand for, if the target was recoded
    remarks: tuple[Remark, ...]


def is_text(column: "pd.Series[Any]") -> bool:
    return not (is_numeric_dtype(column) or is_datetime64_any_dtype(column))


def design_of(frame: pd.DataFrame, plan: Plan) -> Design:
    remarks: list[Remark] = []
    y, classes = _target(frame[plan.target], plan)
    dates = _dates(frame, plan, remarks)
    rows = _usable_rows(y, dates, remarks)
    split = seal(len(rows), None if dates is None else dates[rows], plan.horizon)
    opened, sealed = (rows[part] for part in split)
    if purged := len(rows) - len(opened) - len(sealed):
        remarks.append(Remark("purged", {"rows": purged}))
    if np.ptp(y[opened]) == 0:
        raise StudyError("constant_target", column=plan.target)

    encoder = _Encoder(np.concatenate([opened, sealed]), len(opened), len(plan.features))
    for name in plan.features:
        if name == plan.target:
            raise StudyError("target_as_feature", column=name)
        encoder.add(name, frame[name])
    if not encoder.names:
        raise StudyError("no_features", levels=MOST_LEVELS)
    X = np.ascontiguousarray(np.concatenate(encoder.blocks, dtype=np.float64).T)

    def part(rows: Indices, X: Array) -> Part:
        return Part(rows, X, y[rows], None if dates is None else dates[rows])

    return Design(
        plan,
        part(opened, X[: len(opened)]),
        part(sealed, X[len(opened) :]),
        tuple(encoder.names),
        np.repeat(np.arange(len(encoder.blocks)), [len(block) for block in encoder.blocks]),
        np.array(encoder.is_indicator),
        classes,
        (*remarks, *encoder.remarks),
    )


def _numbers(column: "pd.Series[Any]") -> Array:
    """Dates count days. An infinite value is as good as missing."""
    if is_datetime64_any_dtype(column):
        column = (column - pd.Timestamp(0, unit="s", tz=column.dt.tz)) / pd.Timedelta(days=1)
    values = column.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def _target(column: "pd.Series[Any]", plan: Plan) -> tuple[Array, tuple[str, ...]]:
    if column.isna().all():
        raise StudyError("empty_target", column=plan.target)
    if is_datetime64_any_dtype(column):
        raise StudyError("date_target", column=plan.target)
    if plan.loss == "squared" and not is_text(column):
        return _numbers(column), ()
    codes, labels = pd.factorize(column, sort=True)
    if len(labels) != 2:
        key = "constant_target" if len(labels) == 1 else "text_target"
        raise StudyError(key, column=plan.target, values=len(labels))
    return np.where(codes < 0, np.nan, codes), tuple(map(str, labels))


def _dates(frame: pd.DataFrame, plan: Plan, remarks: list[Remark]) -> Array | None:
    if plan.date is None:
        return None
    if is_text(frame[plan.date]):
        raise StudyError("text_dates", column=plan.date)
    if plan.asset is not None and (count := frame.duplicated([plan.date, plan.asset]).sum()):
        remarks.append(Remark("repeated", {"rows": int(count)}))
    return _numbers(frame[plan.date])


def _usable_rows(y: Array, dates: Array | None, remarks: list[Remark]) -> Indices:
    usable = np.ones(len(y), dtype=bool)
    for key, values in (("no_target", y), ("no_date", dates)):
        if values is not None and (lost := usable & np.isnan(values)).any():
            remarks.append(Remark(key, {"rows": int(lost.sum())}))
            usable &= ~lost
    if usable.sum() < FEWEST_ROWS:
        raise StudyError("too_few_rows", rows=int(usable.sum()), fewest=FEWEST_ROWS)
    return np.flatnonzero(usable)


class _Encoder:
    """Collects a block for each feature, with one row per column of X.

    A category that a fold's training rows lack is a column of zeros there, and gets a
    coefficient of exactly zero. So one encoding serves as if each fold had made its own.
    """

    def __init__(self, rows: Indices, n_open: int, features: int) -> None:
        self.rows, self.n_open = rows, n_open
        self.room = min(MOST_INDICATORS, MOST_CELLS // len(rows) - features)
        self.blocks: list[NDArray[np.floating[Any]]] = []
        self.names: list[str] = []
        self.is_indicator: list[bool] = []
        self.remarks: list[Remark] = []

    def add(self, name: str, column: "pd.Series[Any]") -> None:
        values = pd.factorize(column, sort=True) if is_text(column) else None
        numbers = _numbers(column) if values is None else np.where(values[0] < 0, np.nan, values[0])
        numbers = numbers[self.rows]
        missing = np.isnan(numbers)
        seen = numbers[: self.n_open][~missing[: self.n_open]]
        if not len(seen) or seen.min() == seen.max():
            self._note("constant" if len(seen) else "empty", name)
            return
        if values is None:
            self._keep(numbers[None], [name], False)
            if is_datetime64_any_dtype(column):
                self._note("as_days", name)
        elif not self._one_hot(name, numbers, np.unique(seen), values[1]):
            return
        if missing.any():
            self._note("filled", name, cells=int(missing.sum()))

    def _one_hot(self, name: str, codes: Array, levels: Array, labels: "pd.Index[Any]") -> bool:
        most = min(MOST_LEVELS, self.n_open // 2)
        if len(levels) > min(most, self.room):
            key = "many_levels" if len(levels) > most else "no_room"
            self._note(key, name, levels=len(levels), most=most, room=max(self.room, 0))
            return False
        self.room -= len(levels)
        block = (codes == levels[:, None]).astype(np.float32)
        block[:, np.isnan(codes)] = np.nan
        self._keep(block, [f"{name} = {labels[int(level)]}" for level in levels], True)
        self._note("encoded", name, levels=len(levels))
        if unseen := np.count_nonzero(block.sum(axis=0) == 0):
            self._note("unseen", name, rows=int(unseen))
        return True

    def _keep(self, block: NDArray[np.floating[Any]], names: list[str], indicator: bool) -> None:
        self.blocks.append(block)
        self.names += names
        self.is_indicator += [indicator] * len(names)

    def _note(self, key: str, column: str, **fields: int) -> None:
        self.remarks.append(Remark(key, {"column": column, **fields}))
