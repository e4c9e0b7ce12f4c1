"""Repeat every row, holding either the course's λ or scikit-learn's alpha fixed."""

import numpy as np

from lessons.conventions.experiment import LAM, ROWS, Repeating, repeating
from lessons.conventions.figures.shared import Side, paired_bars, paired_rows
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Numbers,
    Panel,
    Row,
    Slider,
    Stage,
    Text,
    by,
    cursor,
    num,
    pick,
)


def stage(t: Text) -> Stage:
    result = repeating()
    copies = Slider("copies", result.copies, default=2)
    left = Side(t("rows.fixed_lam"), "ridge", result.fixed_lam)
    right = Side(t("rows.fixed_alpha"), "wrong", result.fixed_alpha)
    n, acts_as = by(copies, ROWS * result.copies), by(copies, result.alpha_acts_as)
    rows = [
        Row(t("rows.n"), [num(n), num(n)]),
        Row(t("copy.numbers.numbers"), [num(LAM), num(result.alpha)]),
        Row(t("copy.numbers.acts_as"), [num(LAM), num(acts_as, ".3g")]),
        *paired_rows(copies, left, right, ".4f"),
        Row(
            t("rows.squares"),
            [num(by(copies, (side.coefs**2).sum(axis=1)), ".2f") for side in (left, right)],
        ),
    ]
    captions = [
        t.live(f"rows.caption.{key}", lam=LAM, alpha=result.alpha, n=n, k=copies, acts_as=acts_as)
        for key in ("once", "repeated")
    ]
    return Stage(
        sliders=[copies],
        panels=[
            paired_bars(t("rows.bars"), copies, left, right, t),
            _trend(result, copies, left, right, t),
        ],
        numbers=[Numbers(rows, ["", left.name, right.name], [left.color, right.color])],
        caption=pick(by(copies, result.copies > 1), captions),
    )


def _trend(result: Repeating, copies: Slider, left: Side, right: Side, t: Text) -> Panel:
    still, drifting = left.coefs[:, 0], right.coefs[:, 0]
    ticks = {float(k): f"{k:g}" for k in result.copies}
    return Panel(
        t("rows.title"),
        t("rows.alt"),
        Axis(0.7, np.max(result.copies) + 0.3, t("controls.copies"), ticks=ticks),
        Axis.around(drifting, 0),
        [
            cursor(copies.value),
            Line(result.copies, still, left.name, color=left.color, width=3.5),
            Line(result.copies, drifting, right.name, color=right.color, dash="dashed"),
            Dots(copies.value, by(copies, still), color=left.color),
            Dots(copies.value, by(copies, drifting), color=right.color, size=8, hollow=True),
        ],
        drag_x=copies,
        weight=1.3,
    )
