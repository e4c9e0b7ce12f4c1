"""The boundary, each stock's probability, the coefficient paths and the validation curve."""

import numpy as np

import regcore as rc
from lessons.kit import (
    SERIES,
    Axis,
    Band,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    Words,
    by,
    cursor,
    lam_axis,
    num,
)
from lessons.logistic.experiment import TRUTH, Fits, Result, Settings, contours, run
from regcore.arrays import Array

NAMES = ("factors.value", "factors.momentum")
OUTER = (0.1, 0.9)


def stage(settings: Settings, t: Text) -> Stage:
    result, color = run(settings), settings.penalty
    lam = Slider("lam", result.lams, default=0.02)
    if result.cv:
        panels = [_validation(result, result.cv, lam, t), _paths(result, lam, t)]
    elif result.copied:
        panels = [
            _probabilities(result, result.fits, "probabilities.converted", lam, t),
            _probabilities(result, result.copied, "probabilities.copied", lam, t),
        ]
    else:
        own = _probabilities(result, result.fits, "probabilities.title", lam, t)
        panels = [_boundary(result, color, lam, t), own, _paths(result, lam, t)]
    return Stage(
        [lam], panels, [_numbers(result, color, lam, t)], _caption(result, settings, lam, t)
    )


def _stocks(result: Result, x: Array, y: Array, lam: Slider, t: Text) -> list[Mark]:
    """`y` has one row per λ if the stocks move."""
    beat, lag = (by(lam, y[:, rows]) if y.ndim > 1 else y[rows] for rows in (result.y, ~result.y))
    return [
        Dots(x[~result.y], lag, size=3.5, hollow=True, width=1.5, color="muted", name=t("lagged")),
        Dots(x[result.y], beat, size=4.5, shape="triangle", width=1, name=t("beat")),
    ]


def _boundary(result: Result, color: str, lam: Slider, t: Text) -> Panel:
    reach = 1.08 * np.abs(result.X).max()
    ends = contours(result.fits.path, (0.5, *OUTER), 4 * reach)
    x, y = ends[..., 0], ends[..., 1]
    outer = t("boundary.outer")
    marks = [
        Line(by(lam, x[:, 0]), by(lam, y[:, 0]), color=color, width=3, name=t("boundary.even")),
        Line(
            by(lam, x[:, 1:]), by(lam, y[:, 1:]), color=color, dash="dashed", width=1.5, name=outer
        ),
        *_stocks(result, result.X[:, 0], result.X[:, 1], lam, t),
    ]
    across, up = (Axis(-reach, reach, t(name)) for name in NAMES)
    return Panel(t("boundary.title"), t("boundary.alt"), across, up, marks, equal=True, weight=1.1)


def _probabilities(result: Result, fits: Fits, title: str, lam: Slider, t: Text) -> Panel:
    # A fixed order, so that each stock only moves up and down.
    rank = (result.X @ TRUTH).argsort().argsort().astype(float)
    return Panel(
        t(title),
        t("probabilities.alt"),
        Axis(-2, len(rank) + 1, t("probabilities.x"), ticks={}),
        Axis(-0.04, 1.04, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}),
        [
            Rule(
                y=result.base_rate,
                label=t("base_rate"),
                label_at=0,
                color="muted",
                dash="dotted",
                width=1.5,
            ),
            *_stocks(result, rank, fits.probabilities, lam, t),
        ],
    )


def _lam_axis(result: Result, t: Text) -> Axis:
    return lam_axis(result.lams, t, (t("paths.weak"), t("base_rate")))


def _paths(result: Result, lam: Slider, t: Text) -> Panel:
    coefs = result.fits.path.coefs
    at, drawn = result.lams, coefs
    if result.lam_max < at[-1]:  # so that the lines reach zero at λ_max, not at the next grid point
        k = int(np.searchsorted(at, result.lam_max))
        at, drawn = np.insert(at, k, result.lam_max), np.insert(coefs, k, 0, axis=0)
    marks: list[Mark] = [cursor(lam.value)]
    if coefs.shape[1] > len(NAMES):
        noise = drawn[:, len(NAMES) :].T
        marks.append(Line(at, noise, color="muted", width=1, name=t("paths.noise")))
    if np.isfinite(result.lam_max):
        label = t("lam_max")
        marks.append(Rule(x=result.lam_max, label=label, color="muted", dash="dotted", width=1.5))
    for j, name in enumerate(NAMES):
        marks += [
            Line(
                at,
                drawn[:, j],
                color=SERIES[j],
                dash="dashed" if j else "solid",
                label=t(name),
                label_at=0,
            ),
            Dots(lam.value, by(lam, coefs[:, j]), size=4.5, color=SERIES[j]),
        ]
    x, y = _lam_axis(result, t), Axis.around(coefs, 0)
    return Panel(t("paths.title"), t("paths.alt"), x, y, marks, drag_x=lam)


def _validation(result: Result, cv: rc.CrossValidation, lam: Slider, t: Text) -> Panel:
    lams, loss = result.lams, result.fits.loss
    best, simplest = cv.mean[lams == cv.lam_min], cv.mean[lams == cv.lam_1se]
    marks = [
        cursor(lam.value),
        Band(
            lams,
            cv.mean - cv.se,
            cv.mean + cv.se,
            color="validation",
            width=0,
            name=t("curve.band"),
        ),
        Line(lams, loss, color="train", dash="dashed", label=t("train"), label_at=0),
        Line(lams, cv.mean, color="validation", label=t("validation"), label_at=0),
        Dots(cv.lam_min, best, name=t("curve.best")),
        Dots(cv.lam_1se, simplest, size=8, shape="diamond", hollow=True, name=t("curve.one_se")),
    ]
    y = Axis.around(cv.mean + cv.se, loss, 0)
    return Panel(t("curve.title"), t("curve.alt"), _lam_axis(result, t), y, marks, drag_x=lam)


def _numbers(result: Result, color: str, lam: Slider, t: Text) -> Numbers:
    columns = [result.fits, result.copied] if result.copied else [result.fits]

    def row(label: str, values: list[Array], spec: str, color: str | None = None) -> Row:
        return Row(t(label), [num(by(lam, each), spec) for each in values], color)

    rows = [
        *(
            row(name, [fits.path.coefs[:, j] for fits in columns], ".2f", SERIES[j])
            for j, name in enumerate(NAMES)
        ),
        row("intercept", [fits.path.intercepts for fits in columns], ".2f"),
        row("non_zero", [fits.non_zero for fits in columns], ".0f"),
        row("numbers.wrong", [fits.wrong for fits in columns], ".1%"),
        row("numbers.loss", [fits.loss for fits in columns], ".3g"),
    ]
    if result.copied:
        rows.insert(0, row("numbers.c", [result.sklearn_c, 1 / result.lams], ".4g"))
        return Numbers(rows, ["", t("numbers.converted"), t("numbers.copied")], [color, "wrong"])
    if result.cv:
        rows += [
            row("numbers.validation", [result.cv.mean], ".3f", "validation"),
            Row(t("numbers.best"), [num(result.cv.lam_min)]),
            Row(t("numbers.one_se"), [num(result.cv.lam_1se)]),
        ]
    rows.append(Row(t("base_rate"), [num(result.base_rate, ".1%")]))
    return Numbers(rows, ["", t(color)], [color])


def _caption(result: Result, settings: Settings, lam: Slider, t: Text) -> Words:
    fits = result.fits
    fields = {
        "lam": lam,
        "n": len(result.y),
        "p": result.X.shape[1],
        "rate": result.base_rate,
        "lam_max": result.lam_max,
        "low": by(lam, fits.probabilities.min(axis=1)),
        "high": by(lam, fits.probabilities.max(axis=1)),
        "norm": by(lam, fits.norm),
        "kept": by(lam, fits.non_zero),
    }
    if result.copied:
        return t.live("caption.sklearn", copied=by(lam, result.copied.norm), **fields)
    remarks = {"base_rate": fits.non_zero == 0}
    if result.cv:
        fields |= {"error": by(lam, result.cv.mean), "best": result.cv.lam_min}
        remarks |= {
            "too_weak": result.lams < result.cv.lam_min,
            "best": result.lams == result.cv.lam_min,
            "too_strong": result.lams > result.cv.lam_min,
        }
    elif settings.view == "separable":
        remarks |= {"separated": fits.wrong == 0, "held_back": fits.wrong > 0}
    else:
        remarks |= {"one_factor": fits.non_zero == 1, "both": fits.non_zero == 2}
    return t.first_true(lam, "caption", remarks, **fields)
