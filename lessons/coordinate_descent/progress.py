"""Plots of how far the solver still has to go."""

from typing import Literal

import numpy as np

from lessons.coordinate_descent.experiment import Result
from lessons.kit import Arrows, Axis, Band, Dots, Label, Line, Mark, Panel, Rule, Slider, Text, by
from lessons.kit.axes import SUPERSCRIPTS
from regcore.arrays import Array

ROUNDING = 1e-12  # anything smaller is rounding error


def _updates_axis(result: Result, t: Text) -> Axis:
    last = len(result.coefs) - 1
    whole = {k: s for k, s in Axis(0, last).labelled_ticks().items() if k == round(k)}
    return Axis(0, last, t("progress.x" if result.steps else "progress.x_all"), ticks=whole)


def measures(result: Result, gap_alone: bool, update: Slider, t: Text) -> Panel:
    at, seen = update.values, by(update, np.arange(len(update.values)) + 1)
    marks: list[Mark] = [
        Rule(y=result.tolerance, label=t("progress.tol"), label_at=0, color="muted", width=1)
    ]
    top = 1.0
    lines: tuple[tuple[str, Array, str, Literal["solid", "dashed", "dotted"], float], ...] = (
        ("progress.excess", result.excess, "muted", "solid", 1.5),
        ("change", result.change, "series2", "dotted", 2.5),
        ("kkt", result.report.kkt, "series0", "dashed", 2),
        ("duality_gap", result.gap, "ink", "solid", 3),
    )
    for name, measure, color, dash, width in lines[-1:] if gap_alone else lines:
        values = np.maximum(measure, ROUNDING)
        top = max(top, np.nanmax(values))
        marks += [
            Line(at, values, color=color, width=1, opacity=0.25),
            Line(at, values, color=color, dash=dash, width=width, upto=seen, name=t(name)),
            Dots(update.value, by(update, values), size=4, color=color),
        ]
    ticks = {10.0**k: "10" + str(k).translate(SUPERSCRIPTS) for k in range(-12, 10, 3)}
    ticks = ticks | {1.0: "1", ROUNDING: "≤" + ticks[ROUNDING]}
    y = Axis(ROUNDING / 3, 3 * top, log=True, ticks={v: s for v, s in ticks.items() if v < 3 * top})
    x = _updates_axis(result, t)
    return Panel(t("progress.title"), t("progress.alt"), x, y, marks, drag_x=update)


def squeeze(result: Result, color: str, update: Slider, t: Text) -> Panel:
    """The objective and the floor under it, on a plain scale."""
    at, top = update.values, 2.5 * result.minimum
    high, low = result.report.objective, result.report.objective - result.gap
    seen, now = by(update, np.arange(len(at)) + 1), update.value
    marks: list[Mark] = [Band(at, low, high, color="muted", width=0, fill=0.12)]
    for name, values, shade, dy in (
        ("objective", high, color, -14),
        ("floor.name", low, "series4", 16),
    ):
        marks += [
            Line(at, values, color=shade, width=1, opacity=0.3),
            Line(at, values, color=shade, width=3, upto=seen),
            Dots(now, by(update, values), color=shade),
            Label(now, by(update, values), t(name), anchor="start", dx=8, dy=dy, color=shade),
        ]
    marks.append(
        Arrows(now, by(update, low), now, by(update, high), head=False, name=t("duality_gap"))
    )
    x, y = _updates_axis(result, t), Axis(0, top)
    return Panel(t("floor.title"), t("floor.alt"), x, y, marks, drag_x=update)
