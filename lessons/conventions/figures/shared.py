"""Two fits of the same three coefficients, side by side."""

from dataclasses import dataclass

import numpy as np

from lessons.kit import Axis, Panel, Row, Slider, Text, bars, by, num
from regcore.arrays import Array

NAMES = ("β₁", "β₂", "β₃")


@dataclass(frozen=True)
class Side:
    name: str
    color: str
    coefs: Array  # one row per position of the slider


def paired_bars(title: str, slider: Slider, left: Side, right: Side, t: Text) -> Panel:
    at = np.arange(len(NAMES))
    marks = [
        bars(at - 0.2, by(slider, left.coefs), 0.36, color=left.color, name=left.name),
        bars(
            at + 0.2,
            by(slider, right.coefs),
            0.36,
            color=right.color,
            name=right.name,
            hollow=True,
            width=3,
        ),
    ]
    y = Axis.around(left.coefs, right.coefs, 0)
    return Panel(title, t("bars.alt"), Axis.of_names(NAMES), y, marks)


def paired_rows(slider: Slider, left: Side, right: Side, spec: str) -> list[Row]:
    return [
        Row(name, [num(by(slider, side.coefs[:, j]), spec) for side in (left, right)])
        for j, name in enumerate(NAMES)
    ]
