"""Add a constant to y, with the intercept free or penalised and the columns centred or not."""

import numpy as np

from lessons.conventions.experiment import CASES, LAM, OFF_CENTRE, Shifting, shifting
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Slider,
    Stage,
    Text,
    by,
    cursor,
    num,
    pick,
)
from regcore.arrays import Array

COLORS = ("ridge", "ridge", "accent", "wrong")  # in the order of CASES


def stage(t: Text) -> Stage:
    result = shifting()
    shift = Slider("shift", result.shifts, default=1000, spec=",.0f")
    fields = {"lam": LAM, "mean": OFF_CENTRE, "moved": by(shift, result.moved[:, -1])}
    captions = [t.live(f"shift.caption.{key}", shift=shift, **fields) for key in ("none", "some")]
    slopes = _lines(
        shift,
        [
            (result.moved[:, 0], t("shift.others"), COLORS[0]),
            (result.moved[:, 3], t("shift.penalised_uncentred"), COLORS[3]),
        ],
    )
    errors = _lines(
        shift,
        [
            (result.residual_mean[:, 0], t("shift.free"), COLORS[0]),
            (result.residual_mean[:, 2], t("shift.penalised_centred"), COLORS[2]),
            (result.residual_mean[:, 3], t("shift.penalised_uncentred"), COLORS[3]),
        ],
    )
    x = Axis(0, result.shifts[-1], t("controls.shift"))
    panels = [
        Panel(
            t(f"shift.{key}.title"),
            t(f"shift.{key}.alt"),
            x,
            Axis.around(values, -0.05 * values.max()),
            marks,
            drag_x=shift,
        )
        for key, values, marks in (
            ("slopes", result.moved, slopes),
            ("errors", result.residual_mean, errors),
        )
    ]
    return Stage(
        sliders=[shift],
        panels=panels,
        numbers=[_numbers(result, shift, penalised, t) for penalised in (False, True)],
        caption=pick(by(shift, result.shifts > 0), captions),
    )


def _lines(shift: Slider, lines: list[tuple[Array, str, str]]) -> list[Mark]:
    marks: list[Mark] = [cursor(shift.value)]
    for values, name, color in lines:
        if color == "ridge":
            marks.append(Line(shift.values, values, color=color, name=name, width=3.5))
        elif color == "wrong":
            marks.append(Line(shift.values, values, color=color, name=name, dash="dashed"))
        else:
            marks.append(Line(shift.values, values, color=color, name=name, dash="dotted"))
        marks.append(Dots(shift.value, by(shift, values), color=color))
    return marks


def _numbers(result: Shifting, shift: Slider, penalised: bool, t: Text) -> Numbers:
    cases = [CASES.index((penalised, centred)) for centred in (True, False)]

    def row(label: str, values: Array, spec: str) -> Row:
        return Row(label, [num(by(shift, values[:, case]), spec) for case in cases])

    rows = [
        row("β₀", result.intercepts, ".2f"),
        row("β₁", result.slopes[..., 0], ".3f"),
        row(t("shift.moved"), np.round(result.moved, 9), ".3f"),
        row(t("shift.error"), np.round(result.residual_mean, 9), ".2f"),
    ]
    header = [t("shift.penalised" if penalised else "shift.free")]
    header += [t("shift.centred"), t("shift.uncentred")]
    return Numbers(rows, header, [COLORS[case] for case in cases])
