"""The loadings as the window slides, under least squares and under ridge."""

import numpy as np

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
    Text,
    Value,
    Words,
    by,
    cursor,
    num,
    pick,
)
from lessons.why_regularize.experiment import (
    CALM,
    STARTS,
    TRUTH,
    WINDOW,
    WINDOW_LAMS,
    Settings,
    windows,
)
from regcore.arrays import Array
from regcore.data import FACTORS

PAIR = SERIES[:2]


def stage(settings: Settings, t: Text) -> Stage:
    result = windows(settings)
    coefs = result.coefs
    day = Slider("day", np.arange(1.0, STARTS + 1), default=result.worst + 1, play=15)
    lam = Slider("lam", WINDOW_LAMS, default=CALM)
    y = Axis.around(
        coefs[..., :2], -0.25 * np.abs(coefs[..., :2]).max(), TRUTH, label=t("window.y")
    )

    def panel(title: Words, alt: str, lines: list[Value], now: list[Value]) -> Panel:
        marks: list[Mark] = [
            Rects(1, y.low, STARTS, 0, color="wrong", opacity=0.08),
            Label(1, y.low, t("window.wrong"), "start", dx=6, dy=-12, color="wrong"),
            Rule(y=0, color="muted", width=1),
            cursor(day.value),
        ]
        for j in range(2):
            name = t(f"factors.{FACTORS[j]}")
            marks += [
                Line(day.values, lines[j], name, color=PAIR[j], width=(1.75, 3)[j]),
                Dots(day.value, now[j], color=PAIR[j], shape="square" if j else "circle"),
            ]
        return Panel(title, alt, Axis(1, STARTS, t("window.x", n=WINDOW)), y, marks, drag_x=day)

    plain: list[Value] = [by(day, coefs[0, :, j]) for j in range(2)]
    shrunk: list[Value] = [by((lam, day), coefs[..., j]) for j in range(2)]
    panels = [
        panel(t("window.plain"), t("window.plain_alt"), list(coefs[0].T), plain),
        panel(
            t.live("window.ridge", lam=lam),
            t("window.ridge_alt"),
            [by(lam, coefs[..., j]) for j in range(2)],
            shrunk,
        ),
    ]
    shown = _hundredths(coefs)
    rows = [
        Row(
            t(f"factors.{name}"),
            [
                num(TRUTH[j], ".2f"),
                num(by(day, shown[0, :, j]), ".2f"),
                num(by((lam, day), shown[..., j]), ".2f"),
            ],
            PAIR[j] if j < 2 else None,
        )
        for j, name in enumerate(FACTORS)
    ]
    totals = [
        Row(t(f"window.{name}"), [num(values[0], spec), num(by(lam, values), spec)])
        for name, values, spec in (("flips", result.flips, ".0f"), ("swing", result.swing, ".2f"))
    ]
    methods = ["truth", "least_squares", "ridge"]
    numbers = [
        Numbers(rows, [t("window.this"), *map(t, methods)], methods),
        Numbers(totals, [t("window.all"), *map(t, methods[1:])], methods[1:]),
    ]
    negative = (coefs[0, :, :2] < 0) @ [1, 2]
    signs = [t(f"window.signs.{name}") for name in ("neither", "value", "quality", "both")]
    caption = t.live(
        "window.caption",
        signs=pick(by(day, negative), signs),
        plain=result.flips[0],
        ridge=by(lam, result.flips),
    )
    return Stage([day, lam], panels, numbers, caption)


def _hundredths(values: Array) -> Array:
    """Few distinct values are quick to format. A small one must not become an exact zero."""
    rounded = values.round(2)
    return np.where(rounded == 0, values.astype(bool) * 1e-9, rounded)
