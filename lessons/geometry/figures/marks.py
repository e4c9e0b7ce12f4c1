"""What is drawn on the plane of the two coefficients."""

import numpy as np

from lessons.geometry import experiment
from lessons.geometry.experiment import REACH, Fits, Settings
from lessons.kit import (
    Area,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Panel,
    Rule,
    Slider,
    Text,
    Value,
    Words,
    by,
    ellipses,
)
from regcore.arrays import Array

EDGE = REACH + 0.5
Sliders = list[Slider]


def xy(live: Sliders, points: Array) -> tuple[Value, Value]:
    return by(live, points[..., 0]), by(live, points[..., 1])


def plane(
    title: Words, alt: str, marks: list[Mark], labels: tuple[str, str] = ("β₁", "β₂")
) -> Panel:
    axes = [Rule(x=0, color="muted", width=1), Rule(y=0, color="muted", width=1)]
    x, y = (Axis(-EDGE, EDGE, label) for label in labels)
    return Panel(title, alt, x, y, [*axes, *marks], equal=True)


def two_points(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], t: Text
) -> list[Mark]:
    beta, color = xy(live, fits.beta), settings.penalty
    return [
        Dots(*b, size=8, hollow=True, width=3, color="least_squares", name=t("numbers.b")),
        Dots(*beta, size=7, color=color, name=t("numbers.beta", penalty=t(color))),
        Label(*b, "β̂", anchor="start", dx=11, dy=9, color="least_squares"),
        Label(*beta, "β", anchor="end", dx=-9, dy=-12),
    ]


def constraint(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], points: int
) -> list[Mark]:
    x, y = ellipses(settings.gram, [0.4, 2, 5])
    # The ball is its own mirror image in the diagonal, so both halves share the same two arrays.
    angles = np.linspace(np.pi / 4, 5 * np.pi / 4, points // 2 + 1)
    half, color = xy(live, experiment.ball(fits.budget, settings.a, angles)), settings.penalty
    touching = experiment.touching_contour(fits, settings.gram, points)
    return [
        Line(x, y, shift_x=b[0], shift_y=b[1], color="least_squares", width=1, opacity=0.4),
        *(Area(u, v, color=color, width=0) for u, v in (half, half[::-1])),
        *(Line(u, v, color=color) for u, v in (half, half[::-1])),
        Line(*xy(live, touching), color="least_squares"),
    ]


def zero_map(settings: Settings, t: Text) -> list[Mark]:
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
