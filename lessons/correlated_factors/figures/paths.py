"""Coefficient paths, over a strip that shows which columns are in the model."""

from typing import Any

import numpy as np

from lessons.correlated_factors.experiment import MIX, UNIT, Paths, Settings, Trace, diabetes, paths
from lessons.kit import (
    SERIES,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Rects,
    Row,
    Rule,
    Slider,
    Stage,
    Table,
    Text,
    Words,
    by,
    cursor,
    lam_axis,
    num,
    pick,
)
from regcore.arrays import Array
from regcore.data import FACTORS

COLORS = dict(zip(FACTORS, SERIES, strict=False)) | {"copy": SERIES[5], "constant": "ink"}


def labels(names: tuple[str, ...], t: Text) -> list[str]:
    return [
        t(f"factors.{name}") if name in FACTORS else t(f"columns.{name}", k=j + 1 - len(FACTORS))
        for j, name in enumerate(names)
    ]


def _strip(trace: Trace, j: int, y: float, height: float, **style: Any) -> Rects:
    changes = np.flatnonzero(np.diff(trace.active[:, j], prepend=False, append=False))
    ends = trace.edges[changes] if len(changes) else np.full(2, np.nan)
    return Rects(ends[::2], y - height / 2, ends[1::2], y + height / 2, **style)


def three_penalties(settings: Settings, t: Text) -> Stage:
    result, twins = paths(settings), settings.change == "duplicate"
    lam = Slider("lam", result.lams, default=0.2)
    share = Slider("share", result.shares, default=0, spec=".0%") if twins else None
    fits = {name: by(lam, trace.coefs) for name, trace in result.traces.items()}
    if share:
        fits["lasso"] = by((lam, share), result.traces["lasso"].coefs[:, None] * result.splits)
    kept = {name: by(f.sliders, (f.values != 0).sum(axis=-1)) for name, f in fits.items()}

    def column(name: str, j: int) -> Table:
        return by(fits[name].sliders, fits[name].values[..., j] * result.units[j])

    rows = [
        Row(label, [num(column(name, j), ".3f") for name in fits], COLORS[result.names[j]])
        for j, label in enumerate(labels(result.names, t))
        if result.names[j] in COLORS
    ]
    if twins:
        rows.insert(1, rows.pop())
    rows += [
        Row(t("non_zero"), [num(count) for count in kept.values()]),
        Row(t("paths.error"), [num(by(lam, one.error), ".3f") for one in result.traces.values()]),
    ]
    lasso, (n, p) = result.traces["lasso"].coefs, result.X.shape
    fields = {"lam": lam, "n": n, "p": p, "most": n - 1, "unit": 1 / UNIT} | kept
    fields |= {"total": by(lam, lasso[:, 0]), "each": column("elastic_net", 0)}
    cases = (
        [t.live(f"paths.{settings.change}.{case}", **fields) for case in ("out", "in")]
        if settings.change in ("duplicate", "rescaled")
        else []
    )
    caption = (
        pick(by(lam, lasso[:, 0] != 0), cases)
        if cases
        else t.live(f"paths.{settings.change}", **fields)
    )
    return Stage(
        [lam, share] if share else [lam],
        [_panel(result, name, lam, share if name == "lasso" else None, t) for name in fits],
        [Numbers(rows, ["", t("lasso"), t("net"), t("ridge")], list(fits))],
        caption,
    )


def _panel(result: Paths, name: str, lam: Slider, share: Slider | None, t: Text) -> Panel:
    trace, names, first = result.traces[name], labels(result.names, t), name == "lasso"
    span = Axis.around(0, *(one.curve * result.units for one in result.traces.values()))
    step = (span.high - span.low) * (0.09 if len(names) < 8 else 0.11)
    order = [0, 5, 1, 2, 3, 4] if "copy" in result.names else list(range(len(names)))
    levels = {j: span.low - step * (k + 1) for k, j in enumerate(order)}
    marks: list[Mark] = []
    for j, column in enumerate(result.names):
        color, curve, now = COLORS.get(column, "muted"), trace.curve[:, j], trace.coefs[:, j]
        curve, now = curve * result.units[j], now * result.units[j]
        split, copy, real = result.splits[:, j], column == "copy", j < 3 or column == "copy"
        marks += [
            Line(
                trace.at,
                by(share, np.outer(split, curve)) if share else curve,
                names[j] if real and first else None,
                label_at=0,
                color=color,
                width=2 if copy else 4 if j == 0 else 2.25 if real else 1.2,
                dash="dashed" if copy else "solid",
            ),
            Dots(
                lam.value,
                by((lam, share), np.outer(now, split)) if share else by(lam, now),
                size=6 if j == 0 else 3,
                color=color,
            ),
            _strip(
                trace,
                j,
                levels[j],
                0.65 * step,
                color=color,
                shown=by(share, split != 0) if share else True,
            ),
        ]
    if "copy" in result.names and not first:
        marks.append(
            Label(
                trace.at[0],
                trace.curve[0, 0],
                t("paths.equal"),
                anchor="start",
                dy=20,
                color=COLORS["value"],
            )
        )
    ticks = {**span.labelled_ticks(), **{levels[j]: names[j] for j in order if first}}
    return Panel(
        t(f"paths.title.{name}", a=MIX),
        t("paths.alt"),
        lam_axis(result.lams, t, (t("paths.weak"), t("paths.strong"))),
        Axis(min(levels.values()) - 0.7 * step, span.high, ticks=ticks, named=True),
        [*marks, cursor(lam.value)],
        drag_x=lam,
        weight=1.45 if first else 1,
    )


def leave_and_return(settings: Settings, t: Text) -> Stage:
    result = diabetes()
    trace, lam, back = result.trace, Slider("lam", result.lams, default=0.079), result.column
    order = list(dict.fromkeys(event.column for event in result.events))
    colors = ["lasso" if j == back else "muted" for j in range(len(order))]
    x, rule = lam_axis(result.lams, t), Rule(x=lam.value, color="ink", width=1.5)
    lines = [
        Line(
            trace.at,
            trace.curve[:, j],
            result.names[j],
            label_at=0,
            color=colors[j],
            width=4 if j == back else 1.2,
        )
        for j in order
    ]
    dot = Dots(lam.value, by(lam, trace.coefs[:, back]), color="lasso")
    strips = [_strip(trace, j, k, 0.65, color=colors[j]) for k, j in enumerate(order)]
    names = [t("diabetes.column", k=j + 1, name=result.names[j]) for j in order]
    count: Array = (trace.coefs != 0).sum(axis=1)
    entered = next(event.lam for event in result.events if event.column == back)
    fields = {"lam": lam, "name": result.names[back], "entered": entered}
    fields |= {"leaves": result.leaves, "returns": result.returns}
    cases: list[Words] = [
        t.live(f"diabetes.{case}", **fields) for case in ("back", "out", "in", "before")
    ]
    rows = [
        Row(
            result.names[j],
            [num(by(lam, trace.coefs[:, j]), ".3f")],
            "lasso" if j == back else None,
        )
        for j in order
    ]
    return Stage(
        [lam],
        [
            Panel(
                t("diabetes.title"),
                t("diabetes.alt"),
                x,
                Axis.around(trace.curve),
                [*lines, rule, dot],
                drag_x=lam,
            ),
            Panel(
                t("diabetes.strip"),
                t("diabetes.strip_alt"),
                x,
                Axis.of_names(names).flipped(),
                [*strips, rule],
                drag_x=lam,
            ),
        ],
        [Numbers([*rows, Row(t("non_zero"), [num(by(lam, count))])], ["", t("lasso")], ["lasso"])],
        pick(
            by(lam, np.searchsorted([result.returns, result.leaves, entered], result.lams)), cases
        ),
    )
