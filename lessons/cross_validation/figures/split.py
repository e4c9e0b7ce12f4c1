"""The same rows shuffled again and again: one split against all the folds."""

import numpy as np

from lessons.cross_validation.experiment import FOLDS, LAMS, SHUFFLES, Choices, Settings, reshuffle
from lessons.cross_validation.figures.shared import penalty_axis
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Rects,
    Row,
    Slider,
    Stage,
    Text,
    by,
    num,
)
from regcore.arrays import Array


def stage(settings: Settings, t: Text) -> Stage:
    both = one, every = reshuffle(settings.seed)
    count = Slider("shuffles", np.arange(1.0, SHUFFLES + 1), SHUFFLES, play=3)
    lows = [np.minimum.accumulate(choices.lams) for choices in both]
    highs = [np.maximum.accumulate(choices.lams) for choices in both]
    top = 1.25 * max(choices.curves.min(axis=1).max() for choices in both)

    def panel(title: str, choices: Choices, low: Array, high: Array) -> Panel:
        marks: list[Mark] = [
            Rects(by(count, low), 0, by(count, high), top, color="accent", opacity=0.12)
        ]
        drawn = np.tri(SHUFFLES, dtype=bool)[..., None]  # by frame and shuffle
        curves, name = by(count, np.where(drawn, choices.curves, np.nan)), t("split.curve")
        marks.append(Line(LAMS, curves, color="validation", width=1.2, opacity=0.5, name=name))
        marks.append(Dots(choices.lams, choices.curves.min(axis=1), size=4.5, upto=count.value))
        return Panel(title, t("split.alt"), penalty_axis(LAMS, t), Axis(0, top), marks)

    def row(key: str, columns: list[Array], spec: str = "g") -> Row:
        return Row(t(f"split.{key}"), [num(by(count, column), spec) for column in columns])

    rows = [
        row("latest", [one.lams, every.lams]),
        row("low", lows),
        row("high", highs),
        row("spread", [one.spread, every.spread], ".2f"),
    ]
    ends = {"a": lows[0], "b": highs[0], "c": lows[1], "d": highs[1]}
    return Stage(
        [count],
        [
            panel(t("split.one_title"), one, lows[0], highs[0]),
            panel(t("split.every_title", folds=FOLDS), every, lows[1], highs[1]),
        ],
        [Numbers(rows, ["", t("split.one"), t("methods.folds", folds=FOLDS)])],
        t.live("caption.split", folds=FOLDS, **{k: by(count, v) for k, v in ends.items()}),
    )
