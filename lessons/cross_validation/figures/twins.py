"""Leave-one-out is fooled when the row left out has a twin in the fit."""

from lessons.cross_validation.experiment import WIDE_LAMS, Settings, twins
from lessons.cross_validation.figures.shared import penalty_axis
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Slider,
    Stage,
    Text,
    by,
    cursor,
    num,
)

COLORS = {"once": "validation", "twice": "wrong"}


def stage(settings: Settings, t: Text) -> Stage:
    curves, lam = twins(settings.seed), Slider("lam", WIDE_LAMS, 0.1)
    picks = {name: WIDE_LAMS[curve.argmin()] for name, curve in curves.items()}
    marks: list[Mark] = [cursor(lam.value)]
    rows = []
    for name, curve in curves.items():
        label, color = t(f"twins.{name}"), COLORS[name]
        marks += [
            Line(WIDE_LAMS, curve, label, 0.25, color=color),
            Dots(picks[name], curve.min(), color=color),
        ]
        cells = [num(picks[name]), num(curve.min(), ".2f"), num(by(lam, curve), ".2f")]
        rows.append(Row(label, cells, color))
    x, y = penalty_axis(WIDE_LAMS, t), Axis.around(*curves.values(), 0)
    return Stage(
        [lam],
        [Panel(t("twins.title"), t("twins.alt"), x, y, marks, drag_x=lam)],
        [Numbers(rows, ["", t("twins.best"), t("rule.least"), t("twins.here")])],
        t("caption.twins", **picks),
    )
