"""The race to enter first, between groups of different sizes."""

import numpy as np

from lessons.group_lasso import experiment as ex
from lessons.group_lasso.figures.shared import GROUP
from lessons.kit import (
    Axis,
    Dots,
    Label,
    Numbers,
    Panel,
    Rects,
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


def stage(settings: ex.Settings, t: Text) -> Stage:
    race, power = ex.race(settings.seed), Slider("power", ex.POWERS, default=0)
    at, even = np.arange(len(ex.RACE_SIZES)), 1 / len(ex.RACE_SIZES)
    x = Axis.of_names([str(size) for size in ex.RACE_SIZES], t("race.x"))
    low, middle, high = (by(power, points) for points in race.entry)
    pull = Panel(
        t("race.pull"),
        t("race.pull_alt"),
        x,
        Axis.around(race.entry, 0),
        [
            Rects(at - 0.2, low, at + 0.2, high, color=GROUP, opacity=0.35, name=t("race.range")),
            Dots(at, middle, color=GROUP, name=t("race.median")),
        ],
    )
    shares = [by(power, race.first[:, g]) for g in at]
    # A label that would sit on the dashed line moves above it.
    tops = np.where(race.first > even - 0.07, np.maximum(race.first, even), race.first)
    y = Axis(0, 1.05, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)})
    first = Panel(
        t("race.first"),
        t("race.first_alt"),
        x,
        y,
        [
            bars(at, by(power, race.first), color=GROUP),
            Rule(y=even, color="muted", dash="dashed", width=1.5, name=t("race.even")),
            *(Label(float(g), by(power, tops[:, g]), num(shares[g], ".1%"), dy=-12) for g in at),
        ],
    )
    rows = [
        Row(str(size), [num(by(power, race.weights[:, g]), ".2f"), num(shares[g], ".1%")])
        for g, size in enumerate(ex.RACE_SIZES)
    ]
    lead = race.first[:, -1] - race.first[:, 0]
    level = np.ptp(race.first, axis=1) < 0.1
    verdicts = [t(f"caption.{key}") for key in ("small", "large", "level")]
    caption = t.live(
        "caption.race",
        races=ex.RACES,
        large=shares[-1],
        small=shares[0],
        size=ex.RACE_SIZES[-1],
        verdict=pick(by(power, np.where(level, 2, lead > 0)), verdicts),
    )
    header = [t(f"numbers.{key}") for key in ("columns", "weight", "first")]
    return Stage([power], [pull, first], [Numbers(rows, header)], caption)
