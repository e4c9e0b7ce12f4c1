"""The budget's ball, the penalised surface, and the map of where the zeros come from."""

from dataclasses import replace

import numpy as np

from lessons.geometry import experiment
from lessons.geometry.experiment import BS, LAMS, REACH, STARTS, Fits, Settings
from lessons.kit import (
    Area,
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    Value,
    Words,
    by,
    cursor,
    ellipses,
    lam_axis,
    num,
    on_log_axis,
    pick,
)
from regcore.arrays import Array

EDGE = REACH + 0.5
RISES = (0.15, 0.8, 2.2)
Sliders = list[Slider]


def stage(settings: Settings, t: Text) -> Stage:
    return _drag_point(settings, t) if settings.view == "point" else _drag_lam(settings, t)


def _drag_point(settings: Settings, t: Text) -> Stage:
    fits = experiment.over_points(settings)
    live = [Slider(f"b{j + 1}", BS, start, ".2f") for j, start in enumerate(STARTS["uneven"])]
    b = live[0].value, live[1].value
    points = _points(settings, fits, live, b)
    title = t("constraint.drag", lam=settings.strength)
    panels = [
        _plane(title, t("constraint.alt"), [*_constraint(settings, fits, live, b, 33), *points]),
        _plane(
            t("map.title"),
            t("map.alt"),
            [*_zero_map(settings, t), Arrows(*b, *_xy(live, fits.beta), width=1.5), *points],
            symbol="b",
        ),
    ]
    return Stage(
        live,
        [replace(panel, drag_x=live[0], drag_y=live[1]) for panel in panels],
        _numbers(settings, fits, live, b, settings.strength, t),
        _caption(settings, fits, live, settings.strength, t),
    )


def _drag_lam(settings: Settings, t: Text) -> Stage:
    fits, lam = experiment.over_lams(settings), Slider("lam", LAMS, default=1)
    live, b, color, at = [lam], STARTS[settings.start], settings.penalty, on_log_axis(LAMS)
    points = [
        Line(fits.beta[:, 0], fits.beta[:, 1], width=1.5, dash="dotted"),
        *_points(settings, fits, live, b),
    ]
    contours = np.stack([experiment.penalised_contour(settings, fits, h) for h in RISES], axis=1)
    panels = [
        _plane(
            t.live("constraint.title", t=by(lam, fits.budget)),
            t("constraint.alt"),
            [*_constraint(settings, fits, live, b, 65), *points],
        ),
        _plane(
            t.live("surface.title", lam=lam),
            t("surface.alt"),
            [Area(*_xy(live, contours), color=color, fill=0.08, width=1.5), *points],
        ),
        Panel(
            t("budget.title"),
            t("budget.alt"),
            lam_axis(LAMS, t, (t("budget.loose"), t("budget.tight"))),
            Axis.around(fits.budget, 0, label="t"),
            [
                cursor(by(lam, at)),
                Line(at, fits.budget, color=color),
                Dots(by(lam, at), by(lam, fits.budget), color=color),
            ],
            drag_x=lam,
            weight=0.7,
        ),
    ]
    return Stage(
        live,
        panels,
        _numbers(settings, fits, live, b, lam.value, t),
        _caption(settings, fits, live, lam.value, t),
    )


def _xy(live: Sliders, points: Array) -> tuple[Value, Value]:
    return by(live, points[..., 0]), by(live, points[..., 1])


def _plane(title: Words, alt: str, marks: list[Mark], symbol: str = "β") -> Panel:
    axes = [Rule(x=0, color="muted", width=1), Rule(y=0, color="muted", width=1)]
    x, y = (Axis(-EDGE, EDGE, symbol + index) for index in "₁₂")
    return Panel(title, alt, x, y, [*axes, *marks], equal=True)


def _points(settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value]) -> list[Mark]:
    beta, color = _xy(live, fits.beta), settings.penalty
    return [
        Dots(*b, size=8, hollow=True, width=3, color="least_squares"),
        Dots(*beta, size=7, color=color),
        Label(*b, "b", anchor="start", dx=11, dy=9, color="least_squares"),
        Label(*beta, "β", anchor="end", dx=-9, dy=-12),
    ]


def _constraint(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], points: int
) -> list[Mark]:
    x, y = ellipses(settings.gram, [0.15, 2, 5])
    # The ball is its own mirror image in the diagonal, so both halves share the same two arrays.
    angles = np.linspace(np.pi / 4, 5 * np.pi / 4, points // 2 + 1)
    half, color = _xy(live, experiment.ball(fits.budget, settings.a, angles)), settings.penalty
    touching = experiment.touching_contour(fits, settings.gram, points)
    return [
        Line(x, y, shift_x=b[0], shift_y=b[1], color="least_squares", width=1, opacity=0.4),
        *(Area(u, v, color=color, width=0) for u, v in (half, half[::-1])),
        *(Line(u, v, color=color) for u, v in (half, half[::-1])),
        Line(*_xy(live, touching), color="least_squares"),
    ]


def _zero_map(settings: Settings, t: Text) -> list[Mark]:
    band, centre = experiment.zero_regions(settings)
    # Each label stands where the middle of its band nears the left or the bottom edge.
    near, far = band[[3, 6]].mean(axis=0), band[[4, 5]].mean(axis=0)
    along = 0.45 - REACH
    across = float(np.interp(along, [far[0], near[0]], [far[1], near[1]]))
    color, width = settings.penalty, 1 if settings.a else 2.5
    marks: list[Mark] = [
        Area(band[:, 0], band[:, 1], color=color, width=width),
        Area(band[:, 1], band[:, 0], color=color, width=width),
        Label(along, across, "β₂ = 0", dy=-11 if settings.a else -22),
        Label(
            across,
            along,
            "β₁ = 0",
            anchor="middle" if settings.a else "start",
            dx=6 if settings.a else 14,
        ),
    ]
    if settings.a:
        marks.append(Label(centre[1, 0] / 2, centre[1, 1] / 2, t("map.both")))
    return marks


def _numbers(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], lam: Value, t: Text
) -> list[Numbers]:
    def pair(label: str, values: tuple[Value, Value], color: str | None = None) -> Row:
        return Row(label, [num(value, ".3f") for value in values], color)

    coefficients = [
        pair(t("numbers.b"), b, "least_squares"),
        pair(
            t("numbers.beta", penalty=t(settings.penalty)), _xy(live, fits.beta), settings.penalty
        ),
        pair(t("numbers.pull"), _xy(live, fits.pull)),
    ]
    totals = [
        Row(t("numbers.lam"), [num(lam)]),
        Row(t("numbers.budget"), [num(by(live, fits.budget), ".3f")]),
        Row(t("numbers.loss"), [num(by(live, fits.loss), ".3f")]),
        Row(t("numbers.r"), [num(settings.correlation)]),
    ]
    return [Numbers(coefficients, ["", "β₁", "β₂"]), Numbers(totals)]


def _caption(settings: Settings, fits: Fits, live: Sliders, lam: Value, t: Text) -> Words:
    zeros = (fits.beta == 0).sum(axis=-1)
    shape = "corner" if settings.a else "round"
    cases = {
        "origin": ~fits.b.any(axis=-1),
        "free": ~fits.pull.any(axis=-1),
        "both": zeros == 2,
        f"{shape}.zero": zeros == 1,
        f"{shape}.none": zeros == 0,
    }
    zero = pick(by(live, fits.beta[..., 1] == 0), ["β₁", "β₂"])
    contact = t.first_true(live, "caption", cases, zero=zero)
    if settings.view == "point":
        return t.live(f"caption.{shape}.map", contact=contact)
    return t.live("caption.same", lam=num(lam), t=by(live, fits.budget), contact=contact)
