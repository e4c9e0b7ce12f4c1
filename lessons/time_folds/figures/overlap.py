"""Each label as the interval it covers, and the false skill that a short gap lets through."""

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
    Value,
    by,
    cursor,
    num,
    pick,
)
from lessons.time_folds.experiment.overlap import BLOCKS, GAPS, Overlap, run
from lessons.time_folds.experiment.setup import HORIZON, Settings
from regcore.arrays import Mask

ROWS = np.arange(-HORIZON - 5, 5)  # counted from the first validation date


def stage(settings: Settings, t: Text) -> Stage:
    result = run(settings.world)
    gap = Slider("gap", GAPS.astype(float), default=0, play=4)
    block = Slider("block", BLOCKS.astype(float), default=2)
    score, unripe = by((gap, block), result.median), by(gap, result.unripe)
    rows = [
        Row(t("numbers.unripe"), [num(unripe)], "wrong"),
        Row(t("numbers.needed"), [num(result.horizon - 1)]),
    ]
    scores: dict[str, Value] = {
        "shuffled": np.median(result.shuffled),
        "no_gap": by(block, result.median[0]),
        "your_gap": score,
        "purged": by(block, result.median[result.horizon - 1]),
    }
    table = [Row(t(f"schemes.{key}"), [num(value, ".3f")]) for key, value in scores.items()]
    counts = [t.live(f"caption.unripe.{key}", count=unripe) for key in ("none", "one", "many")]
    caption = t.live(
        f"caption.overlap.{settings.world}",
        labels=pick(by(gap, np.minimum(result.unripe, 2)), counts),
        r2=score,
        block=block,
    )
    return Stage(
        [gap, block],
        [_labels(result.horizon, gap, block, t), _skill(result, gap, block, t)],
        [Numbers(rows), Numbers(table, [t("numbers.median_best"), ""])],
        caption,
    )


def _labels(horizon: int, gap: Slider, block: Slider, t: Text) -> Panel:
    def intervals(slider: Slider, chosen: Mask, color: str, name: str) -> list[Mark]:
        y, left_out = by(slider, np.where(chosen, ROWS, np.nan)), color == "gap"
        line = Arrows(
            ROWS,
            y,
            ROWS + horizon,
            y,
            head=False,
            color=color,
            width=2 if left_out else 4,
            dash="dotted" if left_out else "solid",
            name=None if color == "wrong" else name,
        )
        if color == "wrong":
            return [line, Dots(ROWS + horizon, y, 4.5, "diamond", color=color, name=name)]
        return [line, Dots(ROWS, y, 3.5, hollow=left_out, color=color, width=1.2)]

    trained, known = -GAPS[:, None] > ROWS, ROWS + horizon <= 0
    return Panel(
        t("labels.title"),
        t("labels.alt"),
        Axis(ROWS[0] - 1, ROWS[-1] + HORIZON + 1, t("labels.x")),
        Axis(ROWS[-1] + 1, ROWS[0] - 1, t("labels.y"), ticks={}),
        [
            *intervals(gap, trained & known, "train", t("train")),
            *intervals(gap, trained & ~known, "wrong", t("labels.leaks")),
            *intervals(gap, ~trained & (ROWS < 0), "gap", t("gap")),
            *intervals(
                block, (ROWS >= 0) & (BLOCKS[:, None] > ROWS), "validation", t("validation")
            ),
            Rule(x=0, label=t("labels.now"), width=1.5),
        ],
        weight=1.15,
    )


def _skill(result: Overlap, gap: Slider, block: Slider, t: Text) -> Panel:
    shuffled, samples = np.median(result.shuffled), result.forward.transpose(1, 2, 0)
    return Panel(
        t("skill.title"),
        t("skill.alt"),
        Axis(GAPS[0], GAPS[-1], t("controls.gap")),
        Axis.around(result.forward, [-0.03, 0.55]),
        [
            Line(
                GAPS,
                by(block, samples),
                color="muted",
                width=1,
                opacity=0.45,
                name=t("samples", count=len(result.shuffled)),
            ),
            Rule(y=0, color="truth", dash="dotted", name=t("skill.truth")),
            Rule(y=shuffled, label=t("skill.shuffled"), color="wrong", dash="dashed"),
            cursor(gap.value),
            Line(GAPS, by(block, result.median.T), color="validation", width=4, name=t("median")),
            Dots(gap.value, by((gap, block), result.median), size=7, color="validation"),
        ],
        drag_x=gap,
    )
