"""How much of a flip is due to correlation, and how much to a short window."""

import numpy as np

from lessons.kit import Axis, Dots, Line, Numbers, Panel, Row, Slider, Stage, Text, by, num
from lessons.why_regularize.experiment import (
    CORRELATIONS,
    LENGTHS,
    MODERATE,
    TRUTH,
    WINDOW,
    Settings,
    condition,
    inflation,
    wrong_sign,
)


def stage(settings: Settings, t: Text) -> Stage:
    r, n = Slider("r", CORRELATIONS, MODERATE), Slider("n", LENGTHS.astype(float), WINDOW, ".0f")
    ratio, chance = condition(CORRELATIONS), wrong_sign(CORRELATIONS, LENGTHS)
    x = Axis(0, 1.02, t("causes.x"))
    now, unrelated = by((r, n), chance), by(n, chance[0])
    panels = [
        Panel(
            t("causes.condition"),
            t("causes.condition_alt"),
            x,
            Axis.around(ratio, log=True),
            [Line(CORRELATIONS, ratio), Dots(r.value, by(r, ratio), 7, color="accent")],
            drag_x=r,
        ),
        Panel(
            t("causes.chance"),
            t("causes.chance_alt"),
            x,
            Axis(0, 0.52, ticks={share: f"{share:.0%}" for share in np.arange(6) / 10}),
            [
                Line(
                    CORRELATIONS,
                    by(n, chance.T),
                    t.live("causes.days", n=n),
                    0.3,
                    color="least_squares",
                ),
                Dots(r.value, now, 7, color="accent"),
            ],
            drag_x=r,
        ),
    ]
    rows = [
        Row(t("causes.rows.condition"), [num(ratio[0], ".1f"), num(by(r, ratio), ".1f")]),
        Row(
            t("causes.rows.inflation"),
            [num(inflation(CORRELATIONS)[0], ".1f"), num(by(r, inflation(CORRELATIONS)), ".1f")],
        ),
        Row(t("causes.rows.chance"), [num(unrelated, ".1%"), num(now, ".1%")]),
    ]
    header = ["", t("causes.at", r=0), t.live("causes.at", r=r)]
    caption = t.live(
        "causes.caption",
        r=r,
        n=n,
        condition=by(r, ratio),
        chance=now,
        unrelated=unrelated,
        truth=TRUTH[1],
    )
    return Stage([r, n], panels, [Numbers(rows, header)], caption)
