"""The panel and the rows that every view shows."""

from collections.abc import Sequence

import numpy as np

from lessons.admm.experiment import COLUMNS, Problem
from lessons.kit import Axis, Dots, Mark, Panel, Row, Table, Text, Value, Words, bars, by, num

AT = np.arange(COLUMNS)
X_COLOR, U_COLOR = "series0", "muted"
PRIMAL, DUAL = "ink", "accent"


def columns(t: Text) -> Axis:
    return Axis.of_names([str(j + 1) for j in AT], t("column"))


def coefficients(
    lasso: Problem, z: Table, title: Words, name: str, t: Text, more: Sequence[Mark] = ()
) -> Panel:
    marks = [
        bars(AT, z, color="lasso", opacity=0.8, name=name),
        Dots(AT, lasso.answer, shape="diamond", hollow=True, size=7, name=t("answer")),
        *more,
    ]
    y = Axis(-1.25, 1.9, t("coefficient"))
    return Panel(title, t("coefficients"), columns(t), y, marks, weight=1.15)


def non_zero(coefs: Table) -> Words:
    return num(by(coefs.sliders, np.count_nonzero(coefs.values, axis=-1)), ".0f")


def error(lasso: Problem, coefs: Table) -> Table:
    return by(coefs.sliders, lasso.error(coefs.values))


def row(t: Text, key: str, value: Value, spec: str = ",.0f", color: str | None = None) -> Row:
    return Row(t(f"numbers.{key}"), [num(value, spec)], color)


def verdict(lasso: Problem, t: Text, *fits: Table) -> list[Row]:
    return [
        Row(t("numbers.non_zero"), [non_zero(fit) for fit in fits]),
        Row(t("numbers.error"), [num(error(lasso, fit), ".3f") for fit in fits]),
    ]
