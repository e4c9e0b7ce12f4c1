"""Shuffled, forward and purged folds on the same rows."""

from typing import Any

from lessons.kit import (
    Axis,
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
from lessons.time_folds.experiment.choosing import Comparison, compare
from lessons.time_folds.experiment.setup import FOLDS, Settings
from lessons.time_folds.figures.shared import date_axis, dates_of, lanes

STYLES: dict[str, dict[str, Any]] = {
    "shuffled": {"color": "wrong", "width": 3},
    "forward": {"color": "muted", "dash": "dashed"},
    "purged": {"color": "ink", "width": 3},
    "scaled_first": {"color": "test", "dash": "dotted", "width": 3},
}
FLOOR = -1.25  # far worse fits would squash the part of the plot that matters


def stage(settings: Settings, t: Text) -> Stage:
    result = compare(settings)
    lam = Slider("lam", result.study.lams, default=0.05)
    best = {name: validation.r2.max() for name, validation in result.schemes.items()}
    caption = {"noise": "compare_noise", "macro": "compare_macro"}.get(settings.data, "compare")
    return Stage(
        [lam],
        [_timeline(result, t), _scores(result, lam, settings, t)],
        [_numbers(result, lam, t)],
        t(
            f"caption.{caption}",
            penalty=t(settings.penalty),
            early=result.scaled_first.max(),
            **best,
        ),
    )


def _timeline(result: Comparison, t: Text) -> Panel:
    last = [validation.folds[-1] for validation in result.schemes.values()]
    train, gaps, held = dates_of(result.study, last)
    return Panel(
        t("compare.title", folds=FOLDS),
        t("compare.alt"),
        date_axis(result.study, held[-1].max() + 1, t, every=10),
        Axis.of_names([t(f"schemes.{name}") for name in result.schemes]).flipped(),
        [
            lanes(train, "train", t("train")),
            lanes(gaps, "gap", t("gap")),
            lanes(held, "validation", t("validation")),
        ],
    )


def _scores(result: Comparison, lam: Slider, settings: Settings, t: Text) -> Panel:
    curves = {name: validation.r2 for name, validation in result.schemes.items()}
    if settings.data == "macro":  # elsewhere it would hide behind the purged curve
        curves["scaled_first"] = result.scaled_first
    whole = min(r2.min() for r2 in curves.values()) >= FLOOR
    marks: list[Mark] = [
        Rule(y=0, label=t("skill.truth"), label_at=0, color="truth", dash="dotted", width=1.5),
        cursor(lam.value),
    ]
    for name, r2 in curves.items():
        words, style = t(f"schemes.{name}"), STYLES[name]
        label, legend = (words, None) if whole else (None, words)
        marks += [
            Line(lam.values, r2, label, 0, name=legend, **style),
            Dots(lam.values[r2.argmax()], r2.max(), color=style["color"]),
        ]
    y = Axis.around(*(r2.clip(FLOOR) for r2 in curves.values()), [-0.05, 0.1])
    x = lam_axis(lam.values, t)
    return Panel(t("compare.curve"), t("compare.curve_alt"), x, y, marks, drag_x=lam, weight=1.25)


def _numbers(result: Comparison, lam: Slider, t: Text) -> Numbers:
    schemes = result.schemes.values()
    rows: dict[str, list[Words]] = {
        "error": [num(by(lam, v.cv.mean), ".2f") for v in schemes],
        "r2": [num(by(lam, v.r2), ".2f") for v in schemes],
        "lam_min": [num(v.cv.lam_min, "g") for v in schemes],
        "lam_1se": [num(v.cv.lam_1se, "g") for v in schemes],
        "best": [num(v.r2.max(), ".3f") for v in schemes],
        "scaled_first": ["", "", num(result.scaled_first.max(), ".3f")],
    }
    header = ["", *(t(f"schemes.{name}") for name in result.schemes)]
    return Numbers([Row(t(f"numbers.{key}"), cells) for key, cells in rows.items()], header)
