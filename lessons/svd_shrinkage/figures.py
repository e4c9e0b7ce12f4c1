"""The squeezed cloud, the share kept of each direction, and the coefficient paths."""

import numpy as np

from lessons.kit import (
    SERIES,
    Arrows,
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
    Value,
    Words,
    bars,
    by,
    cursor,
    lam_axis,
    num,
    on_log_axis,
)
from lessons.svd_shrinkage.experiment import Result, Settings, run
from regcore.arrays import Array

CLOUD_POINTS = 64


def stage(settings: Settings, t: Text) -> Stage:
    result = run(settings)
    lam = Slider("lam", result.lams, default=0.1)
    names = [t(f"factors.{n}") if settings.data == "factors" else n for n in result.names]
    return Stage(
        sliders=[lam],
        panels=[
            _cloud(result, names, settings, lam, t),
            _shares(result, lam, t),
            _paths(result, names, lam, t),
        ],
        numbers=[_numbers(result, names, settings, lam, t)],
        caption=_caption(result, names, settings, lam, t),
    )


def _cloud(result: Result, names: list[str], settings: Settings, lam: Slider, t: Text) -> Panel:
    """Ridge predicts as least squares would on rows squeezed along each direction."""
    shrinkage, ends = result.shrinkage, [0, -1]
    directions, factors = shrinkage.directions[ends], shrinkage.factors[:, ends]
    scores = result.X[:: -(-len(result.X) // CLOUD_POINTS)] @ directions.T
    if len(names) > 2:
        directions, names = np.eye(2), [t("strongest"), t("weakest")]
    rows, squeezed = scores @ directions, (scores * factors[:, None]) @ directions
    reach = 1.08 * np.abs(rows).max()
    tips = 0.9 * reach * directions * np.where(directions[:, 1:] + directions[:, :1] / 9 < 0, -1, 1)
    kept = factors[:, :, None] * tips
    return Panel(
        t(f"cloud.title.{settings.data}", shown=len(rows), rows=len(result.X)),
        t("cloud.alt"),
        Axis(-reach, reach, names[0].replace("β", "x")),
        Axis(-reach, reach, names[1].replace("β", "x")),
        [
            Dots(
                rows[:, 0],
                rows[:, 1],
                size=3,
                hollow=True,
                width=1,
                color="least_squares",
                name=t("cloud.rows"),
            ),
            Dots(
                by(lam, squeezed[..., 0]),
                by(lam, squeezed[..., 1]),
                size=3,
                color="ridge",
                name=t("cloud.squeezed"),
            ),
            Arrows(
                0, 0, tips[:, 0], tips[:, 1], head=False, color="muted", width=1.5, dash="dashed"
            ),
            Arrows(0, 0, by(lam, kept[..., 0]), by(lam, kept[..., 1]), name=t("cloud.kept")),
        ],
        equal=True,
        weight=1.25,
    )


def _shares(result: Result, lam: Slider, t: Text) -> Panel:
    d = result.shrinkage.singular_values
    at = np.arange(len(d))
    few = len(d) == 2
    ticks = [t("shares.tick", d=d[j]) if few else "" if j % 3 else str(j + 1) for j in at]
    return Panel(
        t("shares.of_rows", n=len(result.X)),
        t("shares.alt"),
        Axis.of_names(ticks, t("shares.x") if few else t("shares.range", first=d[0], last=d[-1])),
        Axis(0, 1.02, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}),
        [
            bars(at, 1, color="least_squares", opacity=0.15),
            bars(at, by(lam, result.shrinkage.factors), color="ridge"),
        ],
        weight=0.75,
    )


def _paths(result: Result, names: list[str], lam: Slider, t: Text) -> Panel:
    at, flips = on_log_axis(result.lams), np.flatnonzero(result.flipped.any(axis=0))
    marks: list[Mark] = [cursor(by(lam, at))]
    for j, name in enumerate(names):
        color = SERIES[j] if j in flips or len(names) == 2 else "muted"
        width = 1.2 if color == "muted" else 2.5
        marks += [
            Line(at, result.coefs[:, j], name, label_at=0, color=color, width=width),
            Dots(by(lam, at), by(lam, result.coefs[:, j]), size=2 + width, color=color),
        ]
    x = lam_axis(result.lams, t, (t("least_squares"), t("paths.zero")))
    return Panel(
        t("paths.title"),
        t("paths.alt"),
        x,
        Axis.around(result.coefs, 0),
        marks,
        drag_x=lam,
        weight=1.25,
    )


def _numbers(result: Result, names: list[str], settings: Settings, lam: Slider, t: Text) -> Numbers:
    def before_and_after(label: str, values: Array, spec: str, color: str | None = None) -> Row:
        return Row(label, [num(values[0], spec), num(by(lam, values), spec)], color)

    shrinkage, few = result.shrinkage, len(names) == 2
    listed = range(2) if few else np.flatnonzero(result.flipped.any(axis=0))
    digits = ".5f" if settings.data == "four_rows" else ".3f"
    rows = [
        before_and_after(t("numbers.shift"), len(result.X) * result.lams, ".4g"),
        before_and_after(t("numbers.strongest"), shrinkage.factors[:, 0], ".3f"),
        before_and_after(t("numbers.weakest"), shrinkage.factors[:, -1], ".3f"),
        before_and_after(t("numbers.df"), shrinkage.df, ".2f"),
        before_and_after(t("numbers.condition"), shrinkage.condition, ".1f"),
        before_and_after(t("numbers.norm"), result.norm, ".3f"),
        *(before_and_after(names[j], result.coefs[:, j], digits, SERIES[j]) for j in listed),
    ]
    return Numbers(rows, ["", t("least_squares"), t("ridge")], ["least_squares", "ridge"])


def _caption(result: Result, names: list[str], settings: Settings, lam: Slider, t: Text) -> Words:
    def joined(items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return t("list", first=items[0], rest=joined(items[1:]))

    def listed(chosen: Value) -> Words:
        return by(lam, [joined(np.array(names)[row].tolist()) for row in np.asarray(chosen)])

    factors = result.shrinkage.factors
    centre = "near_zero" if settings.data == "four_rows" else "near_mean"
    remarks = {
        "least_squares": result.lams == 0,
        centre: factors[:, 0] < 0.03,
        # The opening data leave the fate of single coefficients for the reader to predict.
        "rule": settings.data == "factors",
        "flipped": result.flipped.any(axis=1),
        "grown": result.grown.any(axis=1),
        "shorter": result.lams > 0,
    }
    fields = {
        "n": len(result.X),
        "flipped": listed(result.flipped),
        "grown": listed(result.grown),
        "spread": by(lam, result.spread),
    }
    remark = t.first_true(lam, "caption", remarks, **fields)
    strong, weak = by(lam, factors[:, 0]), by(lam, factors[:, -1])
    return t.live("caption.shares", lam=lam, strong=strong, weak=weak, remark=remark)
