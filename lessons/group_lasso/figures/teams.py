"""Group lengths and coefficients, beside those of the lasso or of ridge."""

import numpy as np

import regcore as rc
from lessons.group_lasso import experiment as ex
from lessons.group_lasso.figures.shared import GROUP, coefficients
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
    Words,
    by,
    cursor,
    lam_axis,
    num,
    pick,
)


def against_lasso(settings: ex.Settings, t: Text) -> Stage:
    grouped, lasso = ex.teams(settings.seed, rc.Lasso())
    lam = Slider("lam", grouped.lams, default=0.1)
    panels, numbers = _against("lasso", grouped, lasso, lam, t)
    counts = ex.members(lasso)
    split = ((counts > 0) & (counts < ex.SIZES)).sum(axis=1)
    options = [t("caption.unsplit"), t.live("caption.split", split=by(lam, split))]
    remark = pick(by(lam, split > 0), options)
    caption = t.live("caption.both", first=_kept(grouped, lam, t), second=remark)
    lengths = _lengths(t("lengths.group"), grouped, lam, GROUP, t("mean_only"), t)
    return Stage([lam], [lengths, *panels], [numbers], caption)


def against_ridge(settings: ex.Settings, t: Text) -> Stage:
    grouped, ridge = ex.teams(settings.seed, rc.Ridge())
    lam = Slider("lam", grouped.lams, default=0.16)
    panels, numbers = _against("ridge", grouped, ridge, lam, t)
    kept = by(lam, ex.members(ridge).sum(axis=1))
    remark = t.live("caption.squared", kept=kept, columns=len(ex.TRUTH))
    caption = t.live("caption.both", first=_kept(grouped, lam, t), second=remark)
    lengths = _lengths(t("lengths.ridge"), ridge, lam, "ridge", t("lengths.heavy"), t)
    return Stage([lam], [lengths, *panels], [numbers], caption)


def _lengths(title: str, fits: ex.Fits, lam: Slider, color: str, end: str, t: Text) -> Panel:
    norms = ex.TEAMS.norms(fits.coefs)
    marks: list[Mark] = [cursor(lam.value)]
    for g, name in enumerate(ex.NAMES):
        real = ex.TEAMS.norms(np.array(ex.TRUTH))[g] > 0
        ink = color if real else "muted"
        marks += [
            Line(
                fits.lams,
                norms[:, g],
                t(f"teams.{name}"),
                label_at=0,
                color=ink,
                dash="solid" if real else "dashed",
            ),
            Dots(lam.value, by(lam, norms[:, g]), size=4.5, color=ink),
        ]
    x = lam_axis(fits.lams, t, (t("lengths.light"), end))
    return Panel(title, t("lengths.alt"), x, Axis.around(norms, 0), marks, drag_x=lam, weight=1.3)


def _against(
    rival: str, grouped: ex.Fits, other: ex.Fits, lam: Slider, t: Text
) -> tuple[list[Panel], Numbers]:
    teams = {t(f"teams.{name}"): size for name, size in zip(ex.NAMES, ex.SIZES, strict=True)}
    x = Axis.around(grouped.coefs, other.coefs, ex.TRUTH, label=t("coefficient"))
    sides = {"group": (grouped, GROUP), rival: (other, rival)}
    panels = [
        coefficients(t(f"bars.{key}"), t, lam, fits.coefs, np.array(ex.TRUTH), teams, x, color)
        for key, (fits, color) in sides.items()
    ]
    counts = [ex.members(grouped), ex.members(other)]
    rows = [
        Row(
            t(f"teams.{name}"),
            [t.live("numbers.of", count=by(lam, kept[:, g]), size=ex.SIZES[g]) for kept in counts],
        )
        for g, name in enumerate(ex.NAMES)
    ]
    lengths = [np.linalg.norm(fits.coefs, axis=1) for fits in (grouped, other)]
    rows.append(Row(t("numbers.length"), [num(by(lam, each), ".2f") for each in lengths]))
    return panels, Numbers(rows, [t("non_zero"), t("numbers.group"), t(rival)], [GROUP, rival])


def _kept(fits: ex.Fits, lam: Slider, t: Text) -> Words:
    counts = ex.members(fits)
    fields = {"kept": by(lam, (counts > 0).sum(axis=1)), "total": len(ex.SIZES), "lam": lam}
    options = [t.live(f"caption.{key}", **fields) for key in ("none", "whole")]
    return pick(by(lam, counts.any(axis=1)), options)
