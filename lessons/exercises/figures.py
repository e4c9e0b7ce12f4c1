"""Spread and hold-out error against λ, side by side."""

import numpy as np

import regcore as rc
from lessons.exercises.experiment import LAMS, Settings, run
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
    lam_axis,
    num,
    pick,
)
from regcore.arrays import Array

METHODS = ("ridge", "lasso")


def stage(settings: Settings, t: Text) -> Stage:
    lam = Slider("lam", LAMS, default=0.1)
    ridge, lasso = run(settings, rc.Ridge()), run(settings, rc.Lasso())
    curves = {"spread": (ridge.spread, lasso.spread), "error": (ridge.error, lasso.error)}
    rows = [
        Row(t(f"{key}.row"), [num(by(lam, curve), ".3f") for curve in pair])
        for key, pair in curves.items()
    ]
    best = [LAMS[fit.error.argmin()] for fit in (ridge, lasso)]
    rows.append(Row(t("error.best"), [num(value, ".3g") for value in best]))
    fields = {
        "lam": lam,
        "spread": by(lam, lasso.spread),
        "error": by(lam, lasso.error),
        "least": lasso.error.min(),
        "best": best[1],
    }
    case = np.select([lasso.spread == 0, best[1] == LAMS], [0, 1], 2)
    captions = [t.live(f"caption.{key}", **fields) for key in ("mean", "best", "other")]
    return Stage(
        [lam],
        [_panel(key, pair, lam, t) for key, pair in curves.items()],
        [Numbers(rows, ["", *map(t, METHODS)], METHODS)],
        pick(by(lam, case), captions),
    )


def _panel(key: str, pair: tuple[Array, Array], lam: Slider, t: Text) -> Panel:
    ridge, lasso = pair
    marks: list[Mark] = [
        cursor(by(lam, LAMS)),
        Line(LAMS, ridge, t("ridge"), label_at=0, color="ridge"),
        Line(LAMS, lasso, t("lasso"), label_at=0, color="lasso", dash="dashed"),
        Dots(by(lam, LAMS), by(lam, ridge), color="ridge"),
        Dots(by(lam, LAMS), by(lam, lasso), color="lasso", shape="diamond"),
    ]
    y = Axis.around(*pair, log=True) if key == "error" else Axis.around(0, *pair)
    return Panel(t(f"{key}.title"), t(f"{key}.alt"), lam_axis(LAMS, t), y, marks, drag_x=lam)
