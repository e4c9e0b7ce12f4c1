"""Three views: drag least squares, drag λ, or drag the budget."""

from dataclasses import replace

import numpy as np

from lessons.geometry import experiment
from lessons.geometry.experiment import BS, BUDGETS, LAMS, STARTS, Settings
from lessons.geometry.figures.marks import constraint, plane, two_points, xy, zero_map
from lessons.geometry.figures.words import caption, coefficients, contact, numbers
from lessons.kit import (
    Area,
    Arrows,
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Slider,
    Stage,
    Text,
    by,
    cursor,
    ellipses,
    lam_axis,
    on_log_axis,
)

RISES = (0.15, 0.8, 2.2)


def stage(settings: Settings, t: Text) -> Stage:
    views = {"point": _drag_point, "lam": _drag_lam, "budget": _drag_budget}
    return views[settings.view](settings, t)


def _drag_point(settings: Settings, t: Text) -> Stage:
    fits = experiment.over_points(settings)
    live = [Slider(f"b{j + 1}", BS, start, ".2f") for j, start in enumerate(STARTS["uneven"])]
    b = live[0].value, live[1].value
    points = two_points(settings, fits, live, b, t)
    title = t("constraint.drag", lam=settings.strength)
    panels = [
        plane(title, t("constraint.alt"), [*constraint(settings, fits, live, b, 33), *points]),
        plane(
            t("map.title"),
            t("map.alt"),
            [*zero_map(settings, t), Arrows(*b, *xy(live, fits.beta), width=1.5), *points],
            (t("controls.b1"), t("controls.b2")),
        ),
    ]
    return Stage(
        live,
        [replace(panel, drag_x=live[0], drag_y=live[1]) for panel in panels],
        numbers(settings, fits, live, b, settings.strength, t),
        caption(settings, fits, live, settings.strength, t),
    )


def _drag_lam(settings: Settings, t: Text) -> Stage:
    fits, lam = experiment.over_lams(settings), Slider("lam", LAMS, default=1)
    live, b, color, at = [lam], STARTS[settings.start], settings.penalty, on_log_axis(LAMS)
    points = [
        Line(fits.beta[:, 0], fits.beta[:, 1], width=1.5, dash="dotted"),
        *two_points(settings, fits, live, b, t),
    ]
    contours = np.stack([experiment.penalised_contour(settings, fits, h) for h in RISES], axis=1)
    panels = [
        plane(
            t.live("constraint.title", budget=by(lam, fits.budget)),
            t("constraint.alt"),
            [*constraint(settings, fits, live, b, 65), *points],
        ),
        plane(
            t.live("surface.title", lam=lam),
            t("surface.alt"),
            [Area(*xy(live, contours), color=color, fill=0.08, width=1.5), *points],
        ),
        Panel(
            t("budget.title"),
            t("budget.alt"),
            lam_axis(LAMS, t, (t("budget.loose"), t("budget.tight"))),
            Axis.around(fits.budget, 0, label="B"),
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
        numbers(settings, fits, live, b, lam.value, t),
        caption(settings, fits, live, lam.value, t),
    )


def _drag_budget(settings: Settings, t: Text) -> Stage:
    fits, budget = experiment.over_budgets(settings), Slider("budget", BUDGETS, 2.75, ".2f")
    live, b = [budget], STARTS[settings.start]
    rings = ellipses(settings.gram, [0.05, 0.3, 0.9, 2, 3.6, 5.7])
    loss: list[Mark] = [
        Line(*rings, shift_x=b[0], shift_y=b[1], color="least_squares", width=1.25, opacity=0.6),
        Dots(*b, size=8, hollow=True, width=3, color="least_squares", name=t("least_squares")),
    ]
    within = [
        *constraint(settings, fits, live, b, 65),
        loss[-1],
        Dots(*xy(live, fits.beta), size=7, color=settings.penalty, name=t("within.best")),
    ]
    axes = t("within.first"), t("within.second")
    panels = [
        plane(t("within.loss"), t("within.loss_alt"), loss, axes),
        plane(t.live("constraint.title", budget=budget), t("constraint.alt"), within, axes),
    ]
    table = Numbers(
        coefficients(settings, fits, live, b, t), ["", t("within.one"), t("within.two")]
    )
    return Stage(live, panels, [table], contact(settings, fits, live, t))
