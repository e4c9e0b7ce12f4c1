"""A label is a stretch of the future."""

import numpy as np

from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Rects,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    by,
    num,
)
from lessons.time_folds.experiment.price import labels, prices
from lessons.time_folds.experiment.setup import HORIZON, Settings


def stage(settings: Settings, t: Text) -> Stage:
    price = prices()
    days, returns, y = np.arange(len(price)), labels(price), Axis.around(price)
    today = Slider("today", days[: len(returns)].astype(float), default=40, play=8)
    spans = days[: len(returns), None] + np.arange(HORIZON + 1)
    ends, label = spans[:, [0, -1]], by(today, returns)
    marks: list[Mark] = [
        Rects(today.value, y.low, by(today, spans[:, -1]), y.high, color="validation", opacity=0.1),
        Line(days, price, color="muted", width=1, opacity=0.5),
        Line(days, price, color="train", upto=by(today, today.values + 1), name=t("price.known")),
        Line(
            by(today, spans),
            by(today, price[spans]),
            color="validation",
            width=3,
            name=t("price.ahead", horizon=HORIZON),
        ),
        Rule(x=today.value, label=t("price.today"), width=1.5),
        Dots(by(today, ends), by(today, price[ends]), color="validation"),
    ]
    x = Axis(0, days[-1], t("price.day"))
    return Stage(
        [today],
        [Panel(t("price.title"), t("price.alt"), x, y, marks, drag_x=today)],
        [Numbers([Row(t("price.label"), [num(label, ".1f")], "validation")])],
        t.live("caption.price", today=today, label=label, known=by(today, spans[:, -1])),
    )
