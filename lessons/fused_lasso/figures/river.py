"""The Nile beside the pull on each break."""

import numpy as np

from lessons.fused_lasso.experiment import KNOWN_LAM, Settings, nile
from lessons.fused_lasso.figures.shared import FUSED, staircase
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    by,
    num,
    pick,
)


def stage(settings: Settings, t: Text) -> Stage:
    river = nile()
    lam, years, levels = Slider("lam2", river.lams, default=KNOWN_LAM), river.years, river.levels
    count, means = river.breaks.sum(axis=1), river.end_means()
    largest = np.where(count > 0, years[np.abs(np.diff(levels)).argmax(axis=1)], np.nan)
    ticks = {float(year): f"{year:.0f}" for year in years[years % 20 == 0]}
    x = Axis(years[0] - 1, years[-1] + 1, ticks=ticks)
    edges, steps = staircase(years, levels)
    flow = [
        Dots(years, river.flow, color="muted", size=3, name=t("nile.flow")),
        Line(edges, by(lam, steps), color=FUSED, width=3.5, name=t("fused")),
    ]
    touches = np.where(river.breaks, river.pull[:, :-1], np.nan) / river.lams[:, None]
    pull = [
        Rule(y=1, color="muted", dash="dashed"),
        Rule(y=-1, color="muted", dash="dashed"),
        Line(years, by(lam, river.pull / river.lams[:, None])),
        Dots(years[:-1], by(lam, touches), color=FUSED, name=t("nile.break")),
    ]
    walls = Axis(-1.15, 1.15, ticks={-1: "−λ₂", 0: "0", 1: "λ₂"})
    rows = [
        Row(t(f"numbers.{key}"), [num(by(lam, values), spec)])
        for key, values, spec in (
            ("breaks", count, ".0f"),
            ("largest", largest, ".0f"),
            ("first", levels[:, 0], ".1f"),
            ("first_mean", means[0], ".1f"),
            ("last", levels[:, -1], ".1f"),
            ("last_mean", means[1], ".1f"),
        )
    ]
    fields = {
        "lam": lam,
        "count": by(lam, count),
        "year": by(lam, largest),
        "drop": by(lam, levels[:, 0] - levels[:, -1]),
        "means": by(lam, means[0] - means[1]),
    }
    captions = [t.live(f"nile.{key}", **fields) for key in ("none", "one", "many")]
    return Stage(
        sliders=[lam],
        panels=[
            Panel(t("nile.title"), t("nile.alt"), x, Axis.around(river.flow), flow, weight=1.4),
            Panel(t("pull.title"), t("pull.alt"), x, walls, pull),
        ],
        numbers=[Numbers(rows)],
        caption=pick(by(lam, np.minimum(count, 2)), captions),
    )
