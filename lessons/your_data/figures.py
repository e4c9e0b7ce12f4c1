"""The path beside the validation curve, and two ranked bar charts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lessons.kit import (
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
    bars,
    by,
    cursor,
    lam_axis,
    num,
    pick,
)
from lessons.your_data.wording import short
from regcore.arrays import Array, Indices
from regcore.study import Collinearity, Study

DRAWN, NAMED, BARS = 40, 8, 10  # columns; more would be unreadable


def stage(study: Study, rule: str, t: Text) -> Stage:
    lams, loss = study.path.lams, study.design.plan.loss
    lam = Slider("lam", lams, lams[study.position(rule)])
    coefs = study.path.coefs * study.scales
    order = np.lexsort((-np.abs(coefs).sum(axis=0), -np.abs(coefs[study.position(rule)])))
    kept, error = by(lam, np.count_nonzero(coefs, axis=1)), by(lam, study.mean)
    summary = [
        Row(t(f"curve.{loss}"), [num(error)]),
        Row(t("curve.se"), [num(by(lam, study.se), ".3g")]),
        Row(t("non_zero"), [num(kept)]),
    ]
    rows = [
        Row(short(study.design.names[j], 20), [num(by(lam, coefs[:, j]), ".3g")])
        for j in order[:NAMED]
    ]
    case = np.select([lams == study.lam_min, lams == study.lam_1se], [0, 1], 2)
    fields = {"lam": lam, "kept": kept, "p": len(order), "best": study.lam_min}
    captions = [t.live(f"caption.{key}", **fields) for key in ("min", "1se", "other")]
    return Stage(
        [lam],
        [_path(study, coefs, order[:DRAWN], lam, t), _curve(study, lam, t)],
        [Numbers(summary), Numbers(rows, [t("coefficient"), t("path.per_sd")])],
        pick(by(lam, case), captions),
    )


def _lam_axis(study: Study, t: Text) -> Axis:
    return lam_axis(study.path.lams, t, (t("path.weak"), t("path.strong")))


def _path(study: Study, coefs: Array, drawn: Indices, lam: Slider, t: Text) -> Panel:
    color, names = _color(study), study.design.names
    marks: list[Mark] = [cursor(lam.value)]
    if len(drawn) > NAMED:
        marks.append(Line(lam.values, coefs[:, drawn[NAMED:]].T, color="muted", width=1))
    marks += [
        Line(lam.values, coefs[:, j], short(names[j]), label_at=0, color=color, width=1.8)
        for j in drawn[:NAMED]
    ]
    marks.append(Dots(lam.value, by(lam, coefs[:, drawn[:NAMED]]), color=color, size=4.5))
    title = t("path.title" if len(drawn) == len(names) else "path.some", n=len(drawn), p=len(names))
    y = Axis.around(coefs[:, drawn], 0)
    return Panel(title, t("path.alt"), _lam_axis(study, t), y, marks, drag_x=lam)


def _curve(study: Study, lam: Slider, t: Text) -> Panel:
    low, high = study.mean - study.se, study.mean + study.se
    # Wild errors at a tiny λ would flatten the part of the curve that matters.
    y = Axis.around(np.clip([low, high], 0, 3 * high[-1]))
    marks = [
        Band(lam.values, low, high, color="validation", width=0),
        cursor(lam.value),
        Rule(x=study.lam_min, label=t("curve.min"), dash="dashed", width=1.5),
        Rule(x=study.lam_1se, label=t("curve.1se"), label_at=0.8, dash="dotted", width=1.5),
        Line(lam.values, study.mean, color="validation"),
        Dots(lam.value, by(lam, study.mean), color="validation"),
    ]
    return Panel(t("curve.title"), t("curve.alt"), _lam_axis(study, t), y, marks, drag_x=lam)


def correlations(found: Collinearity, t: Text) -> Stage:
    names = [f"{short(first, 13)} · {short(second, 13)}" for first, second, _ in found.pairs]
    return _ranked("pairs", names, np.array([r for *_, r in found.pairs]), ".3f", "muted", t)


def frequencies(study: Study, shares: Array, t: Text) -> Stage:
    top = np.argsort(-shares, kind="stable")[:BARS]
    names = [short(study.design.names[j], 24) for j in top]
    return _ranked("selection", names, shares[top], ".0%", _color(study), t)


def _ranked(key: str, names: Sequence[str], values: Array, spec: str, color: str, t: Text) -> Stage:
    marks: list[Mark] = [bars(range(len(names)), np.abs(values), horizontal=True, color=color)]
    marks += [
        Label(abs(value), i, num(value, spec), "start", dx=5)
        for i, value in enumerate(values.tolist())
    ]
    x, y = Axis(0, 1.3, ticks={}), replace(Axis.of_names(names), high=BARS - 0.4).flipped()
    return Stage([], [Panel(t(f"{key}.title"), t(f"{key}.alt"), x, y, marks)])


def _color(study: Study) -> str:
    return study.design.plan.penalty.removeprefix("group_")
