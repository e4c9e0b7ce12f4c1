"""Change the unit of one column, under least squares and under ridge, standardised or not."""

import numpy as np

from lessons.conventions.experiment import LAM, Rescaling, rescaling
from lessons.kit import (
    Axis,
    Dots,
    Line,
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

PLAIN, SCALED, RAW = range(3)
COLORS = ("least_squares", "ridge", "wrong")


def stage(t: Text) -> Stage:
    result = rescaling()
    unit = Slider("unit", result.units, default=0.1)
    names = [t("least_squares"), t("units.scaled"), t("units.raw")]
    short = [t("least_squares"), t("units.numbers.scaled"), t("units.raw")]
    captions = [
        t.live(f"units.caption.{key}", unit=unit, lam=LAM, moved=by(unit, result.moved[:, RAW]))
        for key in ("smaller", "same", "larger")
    ]
    tables = [
        Numbers(
            [
                Row(name, [num(by(unit, values[:, fit]), spec)], COLORS[fit])
                for fit, name in enumerate(short)
            ],
            [t(f"units.numbers.{key}"), ""],
        )
        for key, values, spec in (
            ("slope", result.slope, ".3f"),
            ("moved", np.round(result.moved, 9), ".3f"),
        )
    ]
    return Stage(
        sliders=[unit],
        panels=[_effects(result, unit, names, t), _predictions(result, unit, names, t)],
        numbers=tables,
        caption=pick(by(unit, 1 + np.sign(result.units - 1).astype(int)), captions),
    )


def _effects(result: Rescaling, unit: Slider, names: list[str], t: Text) -> Panel:
    at, effect = result.units, result.effect
    return Panel(
        t("units.effects.title"),
        t("units.effects.alt"),
        Axis(at[0], at[-1], t("controls.unit"), log=True),
        Axis.around(1.05 * effect, 0),
        [
            cursor(unit.value),
            Line(at, effect[:, PLAIN], names[PLAIN], color=COLORS[PLAIN]),
            Line(at, effect[:, SCALED], names[SCALED], color=COLORS[SCALED], width=3.5),
            Line(at, effect[:, RAW], names[RAW], color=COLORS[RAW], dash="dashed"),
            *(Dots(unit.value, by(unit, effect[:, fit]), color=c) for fit, c in enumerate(COLORS)),
        ],
        drag_x=unit,
        weight=1.35,
    )


def _predictions(result: Rescaling, unit: Slider, names: list[str], t: Text) -> Panel:
    before, after = result.before, result.predictions
    return Panel(
        t("units.predictions.title"),
        t("units.predictions.alt"),
        Axis.around(before[RAW], label=t("units.predictions.before")),
        Axis.around(after[:, RAW], label=t("units.predictions.after")),
        [
            Dots(
                before[fit],
                by(unit, after[:, fit]),
                size=4,
                width=1.5,
                hollow=fit == RAW,
                color=COLORS[fit],
                name=names[fit],
            )
            for fit in (SCALED, RAW)
        ],
    )
