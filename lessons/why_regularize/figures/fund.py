"""One window: its loadings, its two look-alike factors, and what ridge minimises there."""

import numpy as np

from lessons.kit import Axis, Dots, Numbers, Panel, Row, Rule, Slider, Stage, Text, bars, by, num
from lessons.why_regularize.experiment import (
    CALM,
    STARTS,
    TRUTH,
    WINDOW,
    WINDOW_LAMS,
    Settings,
    window_rows,
    window_sse,
    windows,
)
from regcore.data import FACTORS

BAR = 0.27


def stage(settings: Settings, t: Text) -> Stage:
    result, (X, y) = windows(settings), window_rows(settings)
    coefs, at = result.coefs, np.arange(len(FACTORS))
    day = Slider("day", np.arange(1.0, STARTS + 1), default=result.worst + 1, play=15)
    lam = Slider("lam", WINDOW_LAMS, default=CALM)
    loadings = Panel(
        t("fund.loadings"),
        t("fund.loadings_alt"),
        Axis.of_names([t(f"factors.{name}") for name in FACTORS]),
        Axis.around(coefs, TRUTH, 0, label=t("window.y")),
        [
            Rule(y=0, color="muted", width=1),
            bars(at, TRUTH, BAR, color="truth", name=t("truth")),
            bars(at - BAR, by(day, coefs[0]), BAR, color="least_squares", name=t("least_squares")),
            bars(at + BAR, by((lam, day), coefs), BAR, color="ridge", name=t("ridge")),
        ],
        weight=1.5,
    )
    pair = Panel(
        t("fund.pair", n=WINDOW),
        t("fund.pair_alt"),
        Axis.around(X[..., :2], label=t("fund.value")),
        Axis.around(X[..., :2], label=t("fund.quality")),
        [Dots(by(day, X[..., 0]), by(day, X[..., 1]), 4, opacity=0.7)],
        equal=True,
    )
    sse, penalty = window_sse(X, y, coefs), (coefs**2).sum(axis=-1) / 2
    loss, lams = sse / (2 * WINDOW), WINDOW_LAMS[:, None]
    parts = [("sse", sse, ".1f"), ("loss", loss, ".2f"), ("penalty", penalty, ".2f")]
    rows = [
        Row(t(f"fund.rows.{name}"), [num(by(day, v[0]), spec), num(by((lam, day), v), spec)])
        for name, v, spec in parts
    ]
    totals = loss[0] + lams * penalty[0], loss + lams * penalty
    rows.append(Row(t("fund.rows.objective"), [num(by((lam, day), v), ".2f") for v in totals]))
    methods = ["least_squares", "ridge"]
    numbers = Numbers(rows, ["", *map(t, methods)], methods)
    return Stage([day, lam], [loadings, pair], [numbers], t("fund.caption", n=WINDOW))
