"""Purged folds, the validation curve, the loadings of every fit, and the sealed test."""

import numpy as np

from lessons.kit import (
    SERIES,
    Axis,
    Band,
    Dots,
    Label,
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
from lessons.time_folds.experiment.choosing import Choosing, Validation, choose
from lessons.time_folds.experiment.setup import FOLDS, Settings
from lessons.time_folds.figures.shared import date_axis, dates_of, lanes
from regcore.arrays import Array

LABELLED = 5


def stage(settings: Settings, t: Text) -> Stage:
    result = choose(settings)
    lam = Slider("lam", result.study.lams, default=0.05)
    validation = Panel(
        t("curve.title", penalty=t(settings.penalty)),
        t("curve.alt"),
        lam_axis(lam.values, t),
        _error_axis(result.validation),
        _curve(result.validation, lam, settings.penalty, t),
        drag_x=lam,
        weight=1.45,
        row=1,
    )
    return Stage(
        [lam],
        [_timeline(result, settings, t), validation, _loadings(result, settings, lam, t)],
        [_choices(result, lam, t), _test(result, settings, t)],
        _caption(result, settings, lam, t),
        heights=(1, 1.5),
    )


def _timeline(result: Choosing, settings: Settings, t: Text) -> Panel:
    train, gaps, held = dates_of(result.study, [*result.validation.folds, result.final])
    names = [t("timeline.fold", k=k + 1) for k in range(FOLDS)] + [t("timeline.final")]
    state = "timeline.opened" if result.verdict else "timeline.sealed"
    return Panel(
        t(f"timeline.title.{settings.data}", horizon=result.study.data.horizon),
        t("timeline.alt"),
        date_axis(result.study, held[-1].max() + 1, t, every=10),
        Axis.of_names(names).flipped(),
        [
            lanes(train, "train", t("train")),
            lanes(gaps, "gap", t("gap")),
            lanes(held[:-1], "validation", t("validation")),
            lanes(held[-1:], "test", first_lane=FOLDS),
            Label(held[-1].mean(), FOLDS - 0.5, t(state), dy=-8, color="test"),
        ],
    )


def _curve(validation: Validation, lam: Slider, color: str, t: Text) -> list[Mark]:
    cv, (best, simple) = validation.cv, validation.choices
    ceiling = cv.mean[best] + cv.se[best]
    return [
        Band(
            cv.lams, cv.mean - cv.se, cv.mean + cv.se, color=color, fill=0.14, name=t("curve.band")
        ),
        Rule(y=validation.mean_only, label=t("mean_only"), label_at=0, color="muted", width=1.2),
        Line(cv.lams[[best, simple]], [ceiling] * 2, dash="dashed", width=1.5),
        Line(cv.lams[[best, best]], [cv.mean[best], ceiling], width=1.5),
        cursor(lam.value),
        Line(cv.lams, cv.mean, color=color, width=3, name=t("validation")),
        Dots(cv.lams[best], cv.mean[best], name=t("minimum")),
        Dots(cv.lams[simple], cv.mean[simple], shape="diamond", hollow=True, name=t("one_se")),
        Dots(lam.value, by(lam, cv.mean), color=color, size=4.5),
    ]


def _error_axis(validation: Validation) -> Axis:
    """It holds the whole curve, on a log scale if some fits are many times worse than the mean."""
    cv, level = validation.cv, validation.mean_only
    low, high = (cv.mean - cv.se)[validation.choices[0]], (cv.mean + cv.se).max()
    return Axis.around([low, high, 1.08 * level], log=bool(high > 4 * level))


def _loadings(result: Choosing, settings: Settings, lam: Slider, t: Text) -> Panel:
    at, names = np.arange(FOLDS + 1), result.study.data.names
    largest = sorted(np.argsort(-np.abs(result.loadings[0, -1]))[:LABELLED].tolist())
    others = np.delete(result.loadings, largest, axis=2).transpose(0, 2, 1)
    marks: list[Mark] = [Line(at, by(lam, others), color="muted", width=1)] if others.size else []
    for color, j in zip(SERIES, largest, strict=False):
        key = f"{'macro' if settings.data == 'macro' else 'factors'}.{names[j]}"
        label = t(key) if key in t else names[j]
        marks.append(Line(at, by(lam, result.loadings[..., j]), label, color=color))
    ticks = {float(k): str(k + 1) for k in at[:-1]} | {FOLDS: t("timeline.final")}
    return Panel(
        t.live("loadings.title", lam=lam),
        t("loadings.alt"),
        Axis(0, FOLDS, t("loadings.x"), ticks=ticks, named=True),
        Axis.around(result.loadings, 0),
        marks,
        row=1,
    )


def _choices(result: Choosing, lam: Slider, t: Text) -> Numbers:
    def row(key: str, values: Array, spec: str, of_rules: Array | None = None) -> Row:
        of_rules = values[result.validation.choices] if of_rules is None else of_rules
        cells = [num(value, spec) for value in (*of_rules, by(lam, values))]
        return Row(t(f"numbers.{key}"), cells)

    cv = result.validation.cv
    rows = [
        row("lam", cv.lams, "g"),
        row("error", cv.mean, ".3f"),
        row("se", cv.se, ".3f"),
        row("r2", result.validation.r2, ".3f"),
        row("length", result.length, ".3f"),
        row("movement", result.movement, ".3f", result.movement_of_rules),
    ]
    return Numbers(rows, ["", t("minimum"), t("one_se"), t("yours")])


def _test(result: Choosing, settings: Settings, t: Text) -> Numbers:
    verdict, cells = result.verdict, list[Words](["–", t("sealed"), t("sealed")])
    if verdict:
        cells = [num(verdict.lam, "g"), num(verdict.error, ".3f"), num(verdict.r2, ".3f")]
    rows = zip(("committed", "test_error", "test_r2"), cells, strict=True)
    looks = Row(t("numbers.looks"), [num(settings.commit.looks)], "test")
    return Numbers([*(Row(t(f"numbers.{key}"), [cell], "test") for key, cell in rows), looks])


def _caption(result: Choosing, settings: Settings, lam: Slider, t: Text) -> Words:
    validation, verdict, looks = result.validation, result.verdict, settings.commit.looks
    here = t.live("caption.here", lam=num(lam.value, "g"), r2=by(lam, validation.r2))
    if verdict:
        first = "caption.first_look_noise" if settings.data == "noise" else "caption.first_look"
        key = first if looks == 1 else "caption.later_look"
        spans = result.study.test_size / result.study.data.horizon
        return t.live(key, here=here, lam=verdict.lam, r2=verdict.r2, looks=looks, spans=spans)
    best, simple = validation.choices
    key = "same" if best == simple else "more"
    if result.length[simple] == 0:
        key = "mean_only" if result.length[best] else "both_mean_only"
    rules = t(f"caption.rules.{key}", best=lam.values[best], simple=lam.values[simple])
    return t.live("caption.resealed" if looks else "caption.sealed", here=here, rules=rules)
