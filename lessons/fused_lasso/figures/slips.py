"""A short series, on which each of three slips is drawn beside the fused lasso."""

import numpy as np

from lessons.fused_lasso import series
from lessons.fused_lasso.experiment import Settings, jumps
from lessons.fused_lasso.figures.shared import FUSED, staircase
from lessons.kit import Axis, Dots, Line, Numbers, Panel, Row, Slider, Stage, Text, by, num
from lessons.kit.grids import log_grid
from regcore.arrays import Array

LAMS = log_grid(0.02, 2, 10)


def squared(settings: Settings, t: Text) -> Stage:
    lam = Slider("lam2", LAMS, default=series.FUSION)
    fits = [np.array([fit(each) for each in LAMS]) for fit in (series.fused, series.squared)]
    counts = [by(lam, jumps(levels)) for levels in fits]
    rows = [
        Row(t(f"squared.{key}"), [num(count)])
        for key, count in zip(("right", "other"), counts, strict=True)
    ]
    caption = t.live("squared.caption", lam=lam, fused=counts[0], squared=counts[1])
    panel = _panel("squared", series.Y, lam, fits[0], fits[1], t)
    return Stage([lam], [panel], [Numbers(rows, ["", t("numbers.jumps")])], caption)


def units(settings: Settings, t: Text) -> Stage:
    lams, match = log_grid(0.1, 20, 10), series.SCALE * series.FUSION
    lam = Slider("lam2", lams, default=match)
    new = series.rescaled(lams)
    old = np.broadcast_to(series.SCALE * series.fused(series.FUSION), new.shape)
    rows = [
        Row(t(f"units.{key}"), [num(by(lam, levels[:, 0]), ".1f")])
        for key, levels in (("right", new), ("other", old))
    ]
    fields = {"old": series.FUSION, "copies": series.COPIES, "scale": series.SCALE, "match": match}
    panel = _panel("units", series.SCALE * series.Y, lam, new, old, t)
    return Stage(
        [lam], [panel], [Numbers(rows, ["", t("numbers.first")])], t("units.caption", **fields)
    )


def order(settings: Settings, t: Text) -> Stage:
    lam, tried = Slider("lam2", LAMS, default=0.5), [series.recipes(each) for each in LAMS]
    fits = {name: np.array([each[name] for each in tried]) for name in tried[0]}
    rows = [
        Row(t(f"recipes.{name}"), [num(by(lam, list(map(series.objective, levels, LAMS))), ".2f")])
        for name, levels in fits.items()
    ]
    panel = _panel("order", series.Y, lam, fits["right"], fits["swapped"], t)
    caption = t("order.caption", lam1=series.SPARSITY)
    return Stage([lam], [panel], [Numbers(rows, ["", t("objective")])], caption)


def _panel(view: str, y: Array, lam: Slider, right: Array, other: Array, t: Text) -> Panel:
    at = np.arange(1.0, len(y) + 1)
    (edges, ours), (_, theirs) = staircase(at, right), staircase(at, other)
    marks = [
        Line(edges, by(lam, ours), color=FUSED, width=3.5, name=t(f"{view}.right")),
        Line(edges, by(lam, theirs), color="wrong", dash="dashed", name=t(f"{view}.other")),
        Dots(at, y, color="muted", size=4.5, name=t("series.values")),
    ]
    x = Axis(0.5, len(y) + 0.5, t("series.x"))
    return Panel(t(f"{view}.title"), t("series.two_fits"), x, Axis.around(y), marks)
