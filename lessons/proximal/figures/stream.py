"""Mini-batch updates against the fit to all the rows."""

import numpy as np

from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    bars,
    by,
    num,
    pick,
)
from lessons.proximal import experiment as ex
from lessons.proximal.experiment import Settings
from lessons.proximal.figures.shared import THIN


def stage(settings: Settings, t: Text) -> Stage:
    run, batch = ex.stream(settings.decay, settings.seed), Slider("batch", ex.BATCHES, 4, ".0f")
    last, updates, at = run.coefs[:, -1], np.arange(ex.UPDATES + 1), np.arange(len(run.best))
    paths, kept = run.coefs.transpose(0, 2, 1), run.best != 0
    y = Axis.around(run.coefs, run.best)
    marks: list[Mark] = [
        Line(updates, by(batch, paths[:, ~kept]), name=t("stream.dropped"), **THIN),
        Line(updates, by(batch, paths[:, kept]), color="lasso", name=t("stream.kept")),
        *(Rule(y=value, dash="dashed", width=1) for value in run.best[kept]),
    ]
    trace = Panel(t("stream.title"), t("stream.alt"), Axis(0, ex.UPDATES, t("stream.x")), y, marks)
    stray = (last != 0) & ~kept
    marks = [
        Rule(y=0, **THIN),
        bars(at, by(batch, last), color="lasso", name=t("stream.online")),
        Arrows(at - 0.45, run.best, at + 0.45, run.best, head=False, name=t("stream.batch")),
        Dots(
            at,
            by(batch, np.where(stray, y.low * 0.4, np.nan)),
            shape="triangle",
            color="wrong",
            name=t("stream.stray"),
        ),
    ]
    x = Axis.of_names([str(j + 1) for j in at], t("prox.x"))
    final = Panel(t("stream.last"), t("stream.last_alt"), x, y, marks)
    count, distance = by(batch, (last != 0).sum(axis=1)), by(batch, run.distance)
    rows = [
        Row(t("non_zero"), [num(count), num(kept.sum())]),
        Row(t("objective"), [num(by(batch, run.objective), ".4f"), num(run.minimum, ".4f")]),
        Row(t("stream.distance"), [num(distance, ".3f"), "0"]),
    ]
    remark = pick(by(batch, stray.any(axis=1)), [t("stream.clean"), t("stream.noisy")])
    caption = t.live(
        "stream.caption",
        batch=batch,
        count=count,
        best=kept.sum(),
        distance=distance,
        remark=remark,
    )
    table = Numbers(rows, ["", t("stream.online"), t("stream.batch")], ["lasso", "ink"])
    return Stage([batch], [trace, final], [table], caption)
