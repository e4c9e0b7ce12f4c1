"""Coefficients beside a map of both strengths."""

import numpy as np

from lessons.fused_lasso.experiment import Grid, Settings, jumps, run
from lessons.fused_lasso.figures.shared import FUSED, staircase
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
    Words,
    by,
    num,
)
from regcore.arrays import Array

SHADES = 8
Pair = tuple[Slider, Slider]


def stage(settings: Settings, t: Text) -> Stage:
    grid, view = run(settings), settings.view
    start = grid.lam1[grid.best[0]], grid.lam2[grid.best[1]]
    lam1, lam2 = start if view == "validated" else (0.2, 0.8)
    both = Slider("lam1", grid.lam1, default=lam1), Slider("lam2", grid.lam2, default=lam2)
    return Stage(
        sliders=both,
        panels=[_coefficients(grid, both, settings, t), _map(grid, both, view, t)],
        numbers=[_numbers(grid, both, view, t)],
        caption=_caption(grid, both, view, t),
    )


def _coefficients(grid: Grid, both: Pair, settings: Settings, t: Text) -> Panel:
    at = np.arange(1.0, len(grid.truth) + 1)
    x, fitted = staircase(at, grid.coefs)
    lasso = grid.coefs[grid.best_lasso]
    return Panel(
        t("coefficients.shuffled" if settings.shuffled else "coefficients.title"),
        t("coefficients.alt"),
        Axis(0.5, len(at) + 0.5, t("coefficients.x")),
        Axis.around(grid.coefs, grid.truth),
        [
            Line(*staircase(at, grid.truth), color="truth", dash="dashed", name=t("truth")),
            Dots(at, lasso, color="lasso", size=4.5, hollow=True, name=t(f"rival.{settings.view}")),
            Line(x, by(both, fitted), color=FUSED, width=3.5, name=t("fused")),
        ],
        weight=1.3,
    )


def _cells(lams: Array, label: str) -> tuple[Array, float, Axis]:
    """Evenly spaced cell centres, with zero one step below the rest; half a step; their axis."""
    doubling = int(np.searchsorted(lams, 2 * lams[1])) - 1
    step = 2 ** (1 / doubling)
    at, half = lams[1] * step ** np.arange(-1.0, len(lams) - 1), float(np.sqrt(step))
    ticks = {float(at[k]): f"{lams[k]:g}" for k in (0, *range(1 + doubling, len(at), 2 * doubling))}
    return at, half, Axis(at[0] / half, at[-1] * half, label, log=True, ticks=ticks)


def _map(grid: Grid, both: Pair, view: str, t: Text) -> Panel:
    xs, half, x_axis = _cells(grid.lam1, t("controls.lam1"))
    ys, _, y_axis = _cells(grid.lam2, t("controls.lam2"))
    x, y = np.meshgrid(xs, ys, indexing="ij")
    lead = grid.score.max() / grid.score - 1
    shade = np.rint(SHADES * lead / lead.max())
    marks: list[Mark] = []
    for level in np.unique(shade):
        u, v, opacity = x[shade == level], y[shade == level], 0.03 + 0.5 * level / SHADES
        marks.append(Rects(u / half, v / half, u * half, v * half, color=FUSED, opacity=opacity))
    best, lasso = grid.best, grid.best_lasso
    marks += [
        Dots(x[lasso], y[lasso], color="lasso", size=8, hollow=True, name=t(f"rival.{view}")),
        Dots(x[best], y[best], shape="diamond", name=t("map.best")),
        Rects(
            by(both[0], xs / half),
            by(both[1], ys / half),
            by(both[0], xs * half),
            by(both[1], ys * half),
            hollow=True,
            width=3,
        ),
    ]
    title = t(f"map.title.{view}")
    return Panel(title, t("map.alt"), x_axis, y_axis, marks)


def _numbers(grid: Grid, both: Pair, view: str, t: Text) -> Numbers:
    def row(key: str, values: Array, spec: str) -> Row:
        return Row(t(key), [num(by(both, values), spec), num(values[grid.best_lasso], spec)])

    lam1, lam2 = np.meshgrid(grid.lam1, grid.lam2, indexing="ij")
    rows = [
        row("controls.lam1", lam1, ".3g"),
        row("controls.lam2", lam2, ".3g"),
        row("non_zero", np.count_nonzero(grid.coefs, axis=-1), ".0f"),
        row("numbers.jumps", jumps(grid.coefs), ".0f"),
        row("numbers.error", grid.error, ".2f"),
    ]
    if view == "validated":
        rows.append(row("numbers.mse", grid.score, ".2f"))
    return Numbers(rows, ["", t("fused"), t(f"rival.{view}")], [FUSED, "lasso"])


def _caption(grid: Grid, both: Pair, view: str, t: Text) -> Words:
    rival = grid.score[grid.best_lasso]
    remarks = {
        "zero": ~grid.coefs.any(axis=-1),
        "flat": jumps(grid.coefs) == 0,
        "chosen": (grid.score == grid.score.min()) & (view == "validated"),
        "least_squares": grid.lam1[:, None] + grid.lam2 == 0,
        "lasso": grid.lam2 == 0,
        "ahead": grid.score < 0.9 * rival,
        "level": grid.score < 1.1 * rival,
        "behind": grid.score >= rival,
    }
    remark = t.first_true(both, "caption", remarks)
    return t.live(f"caption.{view}", score=by(both, grid.score), rival=rival, remark=remark)
