"""Least squares thresholded once, beside the lasso, as two columns grow correlated."""

import numpy as np

from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Slider,
    Stage,
    Text,
    Value,
    Words,
    by,
    cursor,
    ellipses,
    num,
)
from lessons.soft_threshold.experiment import LAMS, LEAST_SQUARES, RS, TwoColumns, two_columns
from regcore.arrays import Array

Sliders = tuple[Slider, Slider]  # r and λ
NAMES = ("β₁", "β₂")
CONTOURS = (0.02, 0.1, 0.26)


def stage(t: Text) -> Stage:
    result = two_columns()
    both = Slider("r", RS, default=0.8), Slider("lam", LAMS, default=0.4)
    return Stage(
        sliders=both,
        panels=[_plane(result, both, t), _against_r(result, both, t)],
        numbers=_numbers(result, both, t),
        caption=_caption(result, both, t),
    )


def _plane(result: TwoColumns, both: Sliders, t: Text) -> Panel:
    (r, lam), (b1, b2) = both, LEAST_SQUARES
    rings = np.array([ellipses(gram, CONTOURS, LEAST_SQUARES, 61) for gram in result.grams])
    once1, once2 = (by(lam, result.once[0, :, j]) for j in range(2))
    lasso1, lasso2 = (by(both, result.lasso[..., j]) for j in range(2))
    x, y = by(r, rings[:, 0]), by(r, rings[:, 1])
    return Panel(
        t("plane.title"),
        t("plane.alt"),
        Axis(-0.4, 2.6, NAMES[0]),
        Axis(-1.8, 0.5, NAMES[1]),
        [
            Line(x, y, color="least_squares", width=1.2, opacity=0.5, name=t("plane.contours")),
            Arrows(once1, once2, lasso1, lasso2, head=False, color="wrong", name=t("plane.miss")),
            Arrows(b1, b2, once1, once2, head=False, dash="dashed"),
            Dots(b1, b2, color="least_squares", shape="square"),
            Dots(lasso1, lasso2, color="lasso", size=7.5),
            Dots(once1, once2, size=10, shape="diamond", hollow=True),
            Label(b1, b2, t("least_squares"), anchor="start", dx=8, dy=14, color="least_squares"),
            Label(lasso1, lasso2, t("lasso"), anchor="end", dx=-14, dy=-12, color="lasso"),
            Label(once1, once2, t("once"), anchor="start", dx=16, dy=-12),
        ],
        equal=True,
    )


def _against_r(result: TwoColumns, both: Sliders, t: Text) -> Panel:
    r, lam = both
    marks: list[Mark] = [cursor(r.value)]
    for j, name in enumerate(NAMES):
        once, lasso = result.once[0, :, j], result.lasso[..., j]
        flat = by(lam, np.column_stack([once, once]))
        marks += [
            Line(RS, by(lam, lasso.T), t("against.lasso", name=name), color="lasso", width=3.5),
            Line(RS[[0, -1]], flat, t("against.once", name=name), dash="dashed"),
            Dots(r.value, by(both, lasso), color="lasso", size=7.5),
            Dots(r.value, by(lam, once), size=10, shape="diamond", hollow=True),
        ]
    return Panel(
        t("against.title"),
        t("against.alt"),
        Axis(-1, 1, t("against.x")),
        Axis.around(result.lasso, result.once),
        marks,
        drag_x=r,
    )


def _numbers(result: TwoColumns, both: Sliders, t: Text) -> list[Numbers]:
    def row(label: str, start: Value, once: Array, lasso: Array) -> Row:
        return Row(label, [num(cell, ".3f") for cell in (start, by(both, once), by(both, lasso))])

    rows = [
        row(name, LEAST_SQUARES[j], result.once[..., j], result.lasso[..., j])
        for j, name in enumerate(NAMES)
    ]
    start = by(both, result.start_objective)
    rows.append(row(t("objective"), start, result.once_objective, result.lasso_objective))
    header = ["", t("least_squares"), t("numbers.once"), t("lasso")]
    return [Numbers(rows, header, ["least_squares", "ink", "lasso"])]


def _caption(result: TwoColumns, both: Sliders, t: Text) -> Words:
    (r, lam), miss = both, result.miss
    kept, needed = result.once != 0, result.lasso != 0
    remarks = {
        "keeps": (kept & ~needed).any(axis=-1),
        "drops": (needed & ~kept).any(axis=-1),
        "same_columns": miss > 0,
    }
    remark = t.first_true(both, "caption", remarks)
    cases = {
        "no_threshold": LAMS == 0,
        "orthogonal": miss == 0,
        "misses": miss > 0,
    }
    excess = by(both, result.once_objective - result.lasso_objective)
    fields = {"r": r, "lam": lam, "excess": excess, "remark": remark}
    return t.first_true(both, "caption", cases, **fields)
