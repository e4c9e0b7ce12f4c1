"""Shuffled, forward and purged folds on the same rows, side by side."""

from lessons.kit import Axis, Numbers, Panel, Row, Slider, Stage, Text, Words, by, lam_axis, num
from lessons.time_folds.experiment.choosing import Comparison, compare
from lessons.time_folds.experiment.setup import FOLDS, Settings
from lessons.time_folds.figures.shared import curve, date_axis, dates_of, error_axis, lanes


def stage(settings: Settings, t: Text) -> Stage:
    result = compare(settings)
    lam = Slider("lam", result.study.lams, default=0.05)
    y = error_axis(*result.schemes.values())
    curves = [
        Panel(
            t.live("compare.curve", r2=by(lam, validation.r2)),
            t("curve.alt"),
            lam_axis(lam.values, t),
            y,
            curve(validation, lam, settings.penalty, t, named=False),
            drag_x=lam,
            row=1,
        )
        for validation in result.schemes.values()
    ]
    best = {name: validation.r2.max() for name, validation in result.schemes.items()}
    caption = "caption.compare_noise" if settings.data == "noise" else "caption.compare"
    return Stage(
        [lam],
        [*(_timeline(result, name, t) for name in result.schemes), *curves],
        [_numbers(result, lam, t)],
        t(caption, penalty=t(settings.penalty), **best),
        heights=(1, 1.8),
    )


def _timeline(result: Comparison, name: str, t: Text) -> Panel:
    train, gaps, held = dates_of(result.study, result.schemes[name].folds)
    past, _ = result.study.final()
    marks = [
        lanes(train, "train", t("train") if name == "shuffled" else None),
        lanes(held, "validation", t("validation") if name == "forward" else None),
    ]
    return Panel(
        t(f"compare.{name}"),
        t(f"compare.alt.{name}"),
        date_axis(result.study, result.study.dates[past].max() + 1, every=10),
        Axis.of_names([str(k + 1) for k in range(FOLDS)]).flipped(),
        [*marks, lanes(gaps, "gap", t("gap"))] if name == "purged" else marks,
    )


def _numbers(result: Comparison, lam: Slider, t: Text) -> Numbers:
    schemes = result.schemes.values()
    rows: dict[str, list[Words]] = {
        "error": [num(by(lam, v.cv.mean), ".3f") for v in schemes],
        "r2": [num(by(lam, v.r2), ".3f") for v in schemes],
        "lam_min": [num(v.cv.lam_min, "g") for v in schemes],
        "lam_1se": [num(v.cv.lam_1se, "g") for v in schemes],
        "best": [num(v.r2.max(), ".3f") for v in schemes],
        "scaled_first": ["", "", num(result.scaled_first, ".3f")],
    }
    header = ["", *(t(f"schemes.{name}") for name in result.schemes)]
    return Numbers([Row(t(f"numbers.{key}"), cells) for key, cells in rows.items()], header)
