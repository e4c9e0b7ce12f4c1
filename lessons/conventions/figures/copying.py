"""The fit with λ converted for a library, beside the fit with the number copied unchanged."""

import numpy as np

from lessons.conventions.experiment import CHECK_DIGITS, CHECK_LAM, LIBRARIES, Copying, copying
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
    lam_axis,
    num,
    pick,
)


def stage(library: str, t: Text) -> Stage:
    result = copying(library)
    lam, penalty = Slider("lam", result.lams, default=2), "lasso" if result.l1_ratio else "ridge"
    factor = result.factors[LIBRARIES[library][0]]
    left = Side(t("copy.converted"), penalty, result.converted.coefs)
    right = Side(t("copy.copied"), "ink" if factor == 1 else "wrong", result.copied.coefs)
    caption = t.live(
        f"copy.caption.{library}",
        lam=lam,
        factor=factor,
        needed=by(lam, result.converted.numbers),
        acts_as=by(lam, result.copied.acts_as),
    )
    checked, spec = result.lams == CHECK_LAM, f".{CHECK_DIGITS[result.l1_ratio]}f"
    digits = {f"b{j + 1}": num(b, spec) for j, b in enumerate(left.coefs[checked][0])}
    in_full = t.live("copy.in_full", caption=caption, **digits)
    return Stage(
        sliders=[lam],
        panels=[
            paired_bars(t(f"copy.bars.{penalty}"), lam, left, right, t),
            _paths(lam, left, right, t),
        ],
        numbers=[
            _fits(result, lam, left, right, t),
            _elsewhere(result, lam, t),
        ],
        caption=pick(by(lam, checked), [caption, in_full]),
    )


def _paths(lam: Slider, left: Side, right: Side, t: Text) -> Panel:
    meant, got = left.coefs[:, 0], right.coefs[:, 0]
    return Panel(
        t("copy.paths.title"),
        t("copy.paths.alt"),
        lam_axis(lam.values, t),
        Axis.around(meant, got, 0),
        [
            cursor(lam.value),
            Line(lam.values, meant, color=left.color, width=3.5, name=left.name),
            Line(lam.values, got, color=right.color, dash="dashed", name=right.name),
            Dots(lam.value, by(lam, meant), color=left.color),
            Dots(lam.value, by(lam, got), color=right.color, size=8, hollow=True),
        ],
        drag_x=lam,
        weight=1.3,
    )


def _fits(result: Copying, lam: Slider, left: Side, right: Side, t: Text) -> Numbers:
    def row(field: str, style: str) -> Row:
        both = np.array([getattr(typed, field) for typed in (result.converted, result.copied)])
        return Row(t(f"copy.numbers.{field}"), [num(by(lam, values), style) for values in both])

    rows = [
        row("numbers", ".4g"),
        row("acts_as", ".3g"),
        *paired_rows(lam, left, right, ".4f"),
        row("objective", ".4f"),
    ]
    return Numbers(rows, ["", left.name, right.name], [left.color, right.color])


def _elsewhere(result: Copying, lam: Slider, t: Text) -> Numbers:
    rows = [
        Row(t(f"libraries.{name}"), [num(by(lam, result.lams * factor), ".4g")])
        for name, factor in result.factors.items()
    ]
    return Numbers(rows, [t("copy.numbers.elsewhere"), t("copy.numbers.needs")])
