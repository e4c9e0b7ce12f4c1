"""What each penalty's prox does to a vector."""

import numpy as np

from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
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
)
from lessons.proximal import experiment as ex
from lessons.proximal.experiment import Settings
from lessons.proximal.figures.shared import THIN, color_of

DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def stage(settings: Settings, t: Text) -> Stage:
    name, color, point = settings.penalty, color_of(settings.penalty), np.array(ex.POINT)
    cut, at = Slider("threshold", ex.THRESHOLDS, 0.6), np.arange(len(point))
    out, names = ex.proxes(name, point[None])[:, 0], [str(j + 1) for j in at]
    marks: list[Mark] = [
        Rule(y=0, **THIN),
        bars(at, point, hollow=True, width=1.5, name=t("prox.given")),
        bars(at, by(cut, out), color=color, name=t("moves.after_prox")),
        *(
            Label(
                j,
                0,
                "0",
                dy=14 if point[j] > 0 else -12,
                color=color,
                shown=by(cut, out[:, j] == 0),
            )
            for j in at
        ),
    ]
    if name == "group":
        marks += [
            Rule(x=j - 0.5, dash="dashed", **THIN) for j in at[ex.GROUP_SIZE :: ex.GROUP_SIZE]
        ]
    x = Axis.of_names(names, t("prox.x"))
    vector = Panel(t(f"prox.title.{name}"), t("prox.alt"), x, Axis(-2.2, 2.5), marks, weight=1.2)
    angle = np.radians(np.arange(7.5, 360, 15))
    ring = 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    ends = ex.proxes(name, ring)
    end_x, end_y = by(cut, ends[..., 0]), by(cut, ends[..., 1])
    marks = [
        Rule(x=0, **THIN),
        Rule(y=0, **THIN),
        Arrows(ring[:, 0], ring[:, 1], end_x, end_y, head=False, color=color, width=1.5),
        Dots(ring[:, 0], ring[:, 1], size=4, hollow=True, width=1.5, name=t("prox.given")),
        Dots(end_x, end_y, size=4, color=color, name=t("moves.after_prox")),
    ]
    plane = Panel(
        t("prox.plane"),
        t("prox.plane_alt"),
        Axis(-2.2, 2.2, "β₁"),
        Axis(-2.2, 2.2, "β₂"),
        marks,
        equal=True,
    )
    rows = [
        Row(
            f"β{names[j]}".translate(DIGITS), [num(point[j], ".2f"), num(by(cut, out[:, j]), ".2f")]
        )
        for j in at
    ]
    caption = t.live(
        "prox.caption",
        action=t.live(f"action.{name}", cut=cut),
        zeros=by(cut, (out == 0).sum(axis=1)),
        p=len(point),
        remark=t("prox.own" if name == "non_negative" else "prox.same"),
    )
    return Stage(
        [cut], [vector, plane], [Numbers(rows, ["", t("prox.given"), t("prox.out")])], caption
    )


def gallery(settings: Settings, t: Text) -> Stage:
    """The same vector through the prox of four penalties."""
    cut, point = Slider("threshold", ex.THRESHOLDS, 0.6), np.array(ex.POINT)
    at, x, panels, rows = np.arange(len(point)), Axis(-0.6, len(point) - 0.4, ticks={}), [], []
    for i, name in enumerate(ex.GALLERY):
        out, color = ex.proxes(name, point[None])[:, 0], color_of(name)
        label = t(name if name in t else f"prox.short.{name}")
        marks = [
            Rule(y=0, **THIN),
            bars(at, point, hollow=True, width=1.5),
            bars(at, by(cut, out), color=color),
        ]
        title = t(f"prox.title.{name}")
        panels.append(Panel(title, t("prox.alt"), x, Axis(-2.2, 2.5), marks, row=i // 2))
        cells = [num(by(cut, (out == 0).sum(axis=1))), num(by(cut, out.sum(axis=1)), ".2f")]
        rows.append(Row(label, cells, color))
    given = Row(t("prox.given"), [num((point == 0).sum()), num(point.sum(), ".2f")])
    numbers = Numbers([given, *rows], ["", t("prox.zeros"), t("prox.sum")])
    return Stage([cut], panels, [numbers], t.live("prox.gallery", cut=cut), heights=(1, 1))
