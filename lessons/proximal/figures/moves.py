"""A gradient step and a prox, drawn as two moves."""

import numpy as np

from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    bars,
    by,
    ellipses,
    num,
    pick,
)
from lessons.proximal import experiment as ex
from lessons.proximal.experiment import Settings
from lessons.proximal.figures.shared import THIN, color_of


def stage(settings: Settings, t: Text) -> Stage:
    run, color, counts = (
        ex.moves(settings.penalty),
        color_of(settings.penalty),
        np.arange(ex.MOVES) + 1,
    )
    k = Slider("iteration", counts.astype(float), 2, ".0f", play=2)
    origin, moved, coef = ([by(k, c) for c in a.T] for a in (run.origin, run.moved, run.coef))
    trail = np.vstack([ex.START, np.stack([run.moved, run.coef], 1).reshape(-1, 2)])
    (best_x, best_y), (ls_x, ls_y) = run.best, ex.LEAST_SQUARES
    contours = ellipses(ex.GRAM, np.linspace(0.4, 2.8, 7) ** 2 / 2, ex.LEAST_SQUARES)
    marks = [
        Rule(x=0, **THIN),
        Rule(y=0, **THIN),
        Line(*contours, opacity=0.5, **THIN),
        Line(
            trail[:, 0],
            trail[:, 1],
            color="muted",
            width=1.5,
            dash="dotted",
            upto=by(k, 2 * counts - 1),
        ),
        Dots(ls_x, ls_y, color="least_squares", shape="square"),
        Label(ls_x, ls_y, t("least_squares"), color="least_squares", dy=18),
        Dots(best_x, best_y, size=8, shape="diamond", hollow=True, name=t("optimum")),
        Arrows(origin[0], origin[1], moved[0], moved[1], width=3, name=t("moves.gradient")),
        Arrows(moved[0], moved[1], coef[0], coef[1], width=5, color=color, name=t("moves.prox")),
        Label(ex.START[0], ex.START[1], t("moves.start"), dy=-10, color="muted"),
    ]
    x, y = Axis(-0.3, 2.6, t("moves.x")), Axis(-0.6, 2.8, t("moves.y"))
    plane = Panel(t("moves.title"), t("moves.alt"), x, y, marks, equal=True, weight=1.2)
    marks = [Rule(y=0, **THIN)]
    for j in range(2):
        marks += [
            bars(
                j - 0.28,
                origin[j],
                0.25,
                color="muted",
                opacity=0.5,
                name=None if j else t("moves.before"),
            ),
            bars(j, moved[j], 0.25, hollow=True, name=None if j else t("moves.after_gradient")),
            bars(j + 0.28, coef[j], 0.25, color=color, name=None if j else t("moves.after_prox")),
            Label(j + 0.28, 0, "0", dy=-12, color=color, shown=by(k, run.coef[:, j] == 0)),
        ]
    names = [t("moves.first"), t("moves.second")]
    heights = Panel(
        t("moves.bars"),
        t("moves.bars_alt"),
        Axis.of_names(names, t("coefficient")),
        Axis(-0.2, 2.7),
        marks,
    )
    rows = [
        Row(t("moves.before"), [num(v, ".2f") for v in origin]),
        Row(t("moves.after_gradient"), [num(v, ".2f") for v in moved]),
        Row(t("moves.after_prox"), [num(v, ".2f") for v in coef], color),
        Row(t("optimum"), [num(v, ".2f") for v in run.best]),
    ]
    cut = ex.MOVES_STEP * ex.MOVES_LAM
    totals = [
        Row(t("moves.step"), [num(ex.MOVES_STEP)]),
        Row(t("controls.lam"), [num(ex.MOVES_LAM)]),
        Row(t("controls.threshold"), [num(cut)]),
        Row(t("objective"), [num(by(k, run.objective), ".3f")]),
        Row(t("minimum"), [num(run.minimum, ".3f")]),
    ]
    distance = np.linalg.norm(run.coef - run.best, axis=1)
    action = t(f"action.{settings.penalty}", cut=cut)
    captions = [
        t.live(f"moves.{key}", k=k, cut=cut, action=action, distance=by(k, distance))
        for key in ("going", "cancel")
    ]
    tables = [Numbers(rows, ["", *names]), Numbers(totals)]
    return Stage([k], [plane, heights], tables, pick(by(k, distance < 1e-3), captions))
