"""The objective with its kink, its slope with the jump, and β against c."""

from dataclasses import replace
from typing import Literal

import numpy as np

from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Panel,
    Rects,
    Rule,
    Slider,
    Stage,
    Text,
    by,
    cursor,
)
from lessons.soft_threshold.experiment import (
    CS,
    LAMS,
    METHODS,
    STEP,
    OneColumn,
    Settings,
    estimate,
    one_column,
)
from lessons.soft_threshold.figures import readout
from lessons.soft_threshold.figures.readout import Sliders

DASHES: dict[str, Literal["solid", "dashed", "dotted"]] = {
    "least_squares": "dashed",
    "elastic_net": "dotted",
}
SHAPES: dict[str, Literal["circle", "square", "diamond", "triangle"]] = {
    "least_squares": "square",
    "ridge": "diamond",
    "elastic_net": "triangle",
    "lasso": "circle",
}


def stage(settings: Settings, t: Text) -> Stage:
    s, compare = settings.s, settings.compare
    result = one_column(s)
    both = Slider("c", CS, default=0.8), Slider("lam", LAMS, default=1.2)
    reach = 1.1 * CS[-1] / min(s, 1)
    beta = Axis(-reach, reach, t("objective_plot.x"))
    return Stage(
        sliders=both,
        panels=[
            _objective(result, beta, both, t),
            _slope(result, beta, both, t),
            _rules(result, replace(beta, label=t("coefficient")), both, compare, t),
        ],
        numbers=readout.numbers(result, both, t),
        caption=(readout.net_caption if compare == "elastic_net" else readout.caption)(
            result, both, t
        ),
    )


def _branch(s: float, side: int, reach: float, both: Sliders) -> Line:
    """One side of the objective: a fixed parabola, moved into place and cut off at β = 0.

    Its points lie STEP/s apart, as its vertices do, so the cut always falls on a point.
    """
    pull = side * CS[:, None] - LAMS
    first = int(np.ceil((s * reach - pull.min()) / STEP))
    offset = np.arange(first, -round(pull.max() / STEP) - 1, -1) * STEP / s
    return Line(
        side * offset,
        s * offset**2 / 2,
        shift_x=by(both, side * pull / s),
        shift_y=by(both, -(pull**2) / (2 * s)),
        upto=by(both, first + 1 + np.rint(pull / STEP).astype(int)),
        color="lasso",
        width=3.5,
    )


def _objective(result: OneColumn, beta: Axis, both: Sliders, t: Text) -> Panel:
    (c, _), s = both, result.s
    grid = np.linspace(beta.low, beta.high, 61)
    best, lowest = by(both, result.coefs["lasso"]), by(both, result.lowest)
    loss = s * grid**2 / 2 - CS[:, None] * grid
    return Panel(
        t("objective_plot.title"),
        t("objective_plot.alt"),
        beta,
        Axis(-1.1 * beta.high, 1.1 * beta.high, t("objective_plot.y")),
        [
            Line(grid, by(c, loss), color="least_squares", dash="dashed", name=t("loss_alone")),
            Dots(by(c, CS / s), by(c, -(CS**2) / (2 * s)), color="least_squares", shape="square"),
            *(_branch(s, side, beta.high, both) for side in (-1, 1)),
            Dots(best, lowest, color="lasso", size=6),
            Label(best, lowest, t("objective_plot.minimum"), color="lasso", dy=20),
        ],
    )


def _slope(result: OneColumn, beta: Axis, both: Sliders, t: Text) -> Panel:
    """λ opens the jump, and c only slides the whole picture down."""
    (c, lam), s = both, result.s
    x = np.array([[beta.low, 0], [0, beta.high]])
    sides = s * x + LAMS[:, None, None] * np.array([[-1], [1]])
    down, low, high = by(c, -CS), by(lam, -LAMS), lam.value
    reach = 1.08 * (CS[-1] + LAMS[-1])
    return Panel(
        t("slope.title"),
        t("slope.alt"),
        beta,
        Axis(-reach, reach),
        [
            Rule(y=0, color="muted", width=1.5),
            Line(x, by(lam, sides), shift_y=down, color="lasso", width=3.5),
            Arrows(0, low, 0, high, head=False, shift_y=down, width=6, name=t("slope.jump")),
            Label(0, high, "−c + λ", anchor="end", dx=-9, dy=-9, shift_y=down),
            Label(0, low, "−c − λ", anchor="start", dx=9, dy=9, shift_y=down),
            Dots(by(both, result.coefs["lasso"]), 0, color="lasso", size=7.5),
        ],
    )


def _rules(result: OneColumn, beta: Axis, both: Sliders, compare: str, t: Text) -> Panel:
    drawn = [method for method in METHODS if method == "lasso" or compare in (method, "all")]
    c, lam = both
    low, high = by(lam, -LAMS), lam.value
    marks: list[Mark] = [
        Rects(low, beta.low, high, beta.high, color="lasso", opacity=0.12),
        Label(0, beta.high, t("rules.zone"), color="lasso", dy=11),
        cursor(c.value),
    ]
    for method in drawn:
        a, ends = METHODS[method][1], np.full_like(LAMS, CS[-1])
        corners = np.column_stack([-ends, -a * LAMS, a * LAMS, ends])
        marks.append(
            Line(
                by(lam, corners),
                by(lam, estimate(method, corners, result.s, LAMS[:, None])),
                t(method),
                color=method,
                dash=DASHES.get(method, "solid"),
                width=3.5 if a else 2.25,
            )
        )
    for method in drawn:
        coefs, size = result.coefs[method], 7.5 if method == "lasso" else 5
        marks.append(Dots(c.value, by(both, coefs), size, SHAPES[method], color=method))
    x = Axis(CS[0], CS[-1], t("rules.x"))
    return Panel(t("rules.title"), t("rules.alt"), x, beta, marks, drag_x=c, weight=1.45)
