"""The rows split over workers, and what crosses the network."""

import numpy as np

from lessons.admm import experiment as ex
from lessons.admm.figures import shared as s
from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Rects,
    Slider,
    Stage,
    Text,
    bars,
    by,
    cursor,
)

P, MOST = ex.COLUMNS, int(ex.WORKERS[-1])
ALL_ROWS = ex.sent_as_rows(ex.ROWS, P)


def _workers() -> Slider:
    return Slider("workers", ex.WORKERS.astype(float), 4, ".0f")


def _network(workers: Slider, view: str, t: Text) -> Panel:
    place, count = np.arange(MOST), ex.WORKERS[:, None]
    at = np.where(place < count, (place + 0.5) / count, np.nan)
    foot, head = by(workers, at), by(workers, 0.5 + (at - 0.5) * 0.4)
    left, right = (by(workers, at + side * 0.42 / count) for side in (-1, 1))
    each = int(ex.sent_as_moments(np.array(1), P))
    marks: list[Mark] = [
        Rects(left, 0.12, right, 0.28, color=s.X_COLOR, opacity=0.35),
        *(Label(by(workers, at[:, k]), 0.2, str(k + 1)) for k in place),
        Rects(0.2, 0.76, 0.8, 0.98, color="lasso", hollow=True),
        Arrows(foot, 0.3, head, 0.74, color=s.X_COLOR, name=t(f"{view}.up", each=each)),
        Label(0.5, 0.87, t("network.centre"), color="lasso", dy=-7),
        Label(0.5, 0.87, t(f"{view}.centre"), dy=11),
        Label(0.5, 0.05, t.live("network.rows", n=ex.ROWS, workers=workers)),
    ]
    if view == "consensus":
        start, end = by(workers, head.values + 0.02), by(workers, at + 0.035)
        name = t("consensus.down")
        marks.append(Arrows(start, 0.74, end, 0.3, color="lasso", dash="dashed", name=name))
    blank = Axis(0, 1, ticks={})
    return Panel(t("network.title"), t("network.alt"), blank, blank, marks)


def moments(settings: ex.Settings, t: Text) -> Stage:
    lasso, workers = ex.problem(settings), _workers()
    z = by(workers, [lasso.merged(count) for count in ex.WORKERS.tolist()])
    sent = by(workers, ex.sent_as_moments(ex.WORKERS, P))
    marks = [
        bars(0, ALL_ROWS, color="muted"),
        bars(1, sent, color=s.X_COLOR),
        Label(0, ALL_ROWS, t("network.count", count=ALL_ROWS), dy=-12),
        Label(1, sent, t.live("network.count", count=sent), dy=-12),
    ]
    x = Axis.of_names([t("network.all_rows"), t("network.moments")])
    panels = [
        _network(workers, "moments", t),
        Panel(t("network.sent"), t("moments.alt"), x, Axis(0, 1.15 * ALL_ROWS), marks, weight=0.8),
        s.coefficients(lasso, z, t("moments.z"), t("moments.fit"), t),
    ]
    rows = [s.row(t, "sent", sent), s.row(t, "in_rows", ALL_ROWS), *s.verdict(lasso, t, z)]
    caption = t.live("moments.caption", workers=workers, sent=sent, rows=ALL_ROWS)
    return Stage([workers], panels, [Numbers(rows)], caption)


def consensus(settings: ex.Settings, t: Text) -> Stage:
    lasso, workers, count = ex.problem(settings), _workers(), np.arange(1, 2 * ex.SHOWN_ROUNDS + 1)
    slider = Slider("round", count.astype(float), 15, ".0f", play=3)
    both = (slider, workers)
    traces = [lasso.trace(blocks=k, rounds=len(count), tol=0) for k in ex.WORKERS.tolist()]
    z = by(both, np.stack([trace.z for trace in traces], axis=1))
    xs = np.full((len(count), len(traces), MOST, P), np.nan)
    at = np.full(xs.shape[1:], np.nan)
    for i, (k, trace) in enumerate(zip(ex.WORKERS, traces, strict=True)):
        xs[:, i, :k], at[i, :k] = trace.xs, s.AT + np.linspace(-0.27, 0.27, k)[:, None]
    copies = Dots(
        by(workers, at.reshape(len(traces), -1)),
        by(both, xs.reshape(len(count), len(traces), -1)),
        color=s.X_COLOR,
        size=2.5,
        name=t("consensus.x"),
    )
    error, sent = s.error(lasso, z), by(both, ex.sent_by_consensus(ex.WORKERS, count, P))
    marks = [
        cursor(slider.value),
        Line(count, by(workers, error.values.T), color="lasso"),
        Dots(slider.value, error, color="lasso"),
    ]
    x, y = Axis(0, len(count), t("round")), Axis.around(error, log=True)
    panels = [
        _network(workers, "consensus", t),
        s.coefficients(lasso, z, t("consensus.z"), "z", t, [copies]),
        Panel(t("stop.error.title"), t("consensus.alt"), x, y, marks, drag_x=slider, weight=0.85),
    ]
    rows = [
        s.row(t, "sent", sent),
        s.row(t, "in_moments", by(workers, ex.sent_as_moments(ex.WORKERS, P))),
        s.row(t, "in_rows", ALL_ROWS),
        *s.verdict(lasso, t, z),
    ]
    caption = t.live(
        "consensus.caption", p=P, round=slider, workers=workers, sent=sent, error=error
    )
    return Stage(both, panels, [Numbers(rows)], caption)
