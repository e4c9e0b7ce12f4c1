"""The one-standard-error rule, built step by step from folds or from a table."""

from dataclasses import replace

import numpy as np

from lessons.cross_validation.experiment import (
    FOLDS,
    ROWS,
    SIGNAL,
    Curve,
    Settings,
    study,
    worked_example,
)
from lessons.cross_validation.figures.shared import penalty_axis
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
    Rule,
    Slider,
    Stage,
    Table,
    Text,
    Words,
    bars,
    by,
    num,
    pick,
)
from regcore.arrays import Array

STEPS = ("curves", "mean", "se", "line", "choice")


def _slider(t: Text, first: str) -> Slider:
    labels = [t(f"steps.{name}") for name in (first, *STEPS[1:])]
    return Slider("step", np.arange(1.0, len(STEPS) + 1), len(STEPS), play=0.5, labels=labels)


def _since(step: Slider, name: str) -> Table:
    return by(step, step.values > STEPS.index(name))


def from_folds(settings: Settings, t: Text) -> Stage:
    result, step = study(settings.seed), _slider(t, "curves")
    curve, lows = result.curve, result.fold_errors.min(axis=1)
    lams, kept, x = curve.lams, result.real + result.spurious, penalty_axis(curve.lams, t)
    early = by(step, step.values <= 2)
    errors: list[Mark] = [
        Line(
            lams,
            result.fold_errors,
            color="muted",
            width=1.3,
            opacity=0.8,
            name=t("rule.fold"),
        ),
        Dots(result.fold_lams, lows, color="muted", shape="triangle", shown=early),
        Rule(
            x=result.fold_lams.mean(),
            label=t("rule.average"),
            color="wrong",
            dash="dotted",
            shown=by(step, step.values == 2),
        ),
        Line(lams, curve.mean, width=3.5, name=t("rule.mean"), shown=_since(step, "mean")),
        *_rule_marks(curve, step, t, label_at=0.85),
    ]
    counts: list[Mark] = [
        Rule(y=len(SIGNAL), label=t("truth"), label_at=0, color="truth", dash="dashed"),
        Line(lams, kept, color="lasso", name=t("lasso")),
        *_choice_marks(curve, kept.astype(float), step, t),
    ]
    heights = Axis(0.8 * lows.min(), max(1.55 * curve.ceiling, 1.15 * lows.max()))
    own = [Row(t("rule.best_of", k=k + 1), [num(lam)]) for k, lam in enumerate(result.fold_lams)]
    own.append(Row(t("rule.their_average"), [num(result.fold_lams.mean(), ".3g")]))
    fields = {
        "rows": ROWS,
        "folds": FOLDS,
        "low": result.fold_lams.min(),
        "high": result.fold_lams.max(),
        "average": result.fold_lams.mean(),
    }
    return Stage(
        [step],
        [
            Panel(t("rule.title"), t("rule.alt"), x, heights, errors, weight=1.8),
            Panel(t("rule.kept"), t("rule.kept_alt"), x, Axis.around(kept, 0), counts),
        ],
        [Numbers([*own, *_rows(curve, step, t, ".2f")])],
        _caption(curve, step, t, ("curves", "mean"), fields, ".2f"),
    )


def from_table(settings: Settings, t: Text) -> Stage:
    curve, step = worked_example(settings.view), _slider(t, "table")
    lams, low, high = curve.lams, curve.mean - curve.se, curve.mean + curve.se
    x = replace(penalty_axis(lams, t), low=lams[0] / 2, high=lams[-1] * 2)
    errors: list[Mark] = [
        Arrows(lams, low, lams, high, head=False, color="muted", width=1.5),
        Line(lams, curve.mean, name=t("rule.mean")),
        Dots(lams, curve.mean, size=4),
        *_rule_marks(curve, step, t, label_at=0.25),
    ]
    at = np.arange(len(lams))
    heights: list[Mark] = [
        bars(at, curve.excess, color="muted", opacity=0.5),
        bars(
            [curve.chosen],
            [curve.excess[curve.chosen]],
            color="accent",
            shown=_since(step, "choice"),
        ),
        Rule(
            y=1,
            label=t("rule.line"),
            label_at=0.5,
            color="accent",
            dash="dashed",
            shown=_since(step, "line"),
        ),
    ]
    names = Axis.of_names([f"{lam:g}" for lam in lams], "λ")
    given = [
        Row(num(lam), [num(mean, ".3f"), num(se, ".3f")])
        for lam, mean, se in zip(lams, curve.mean, curve.se, strict=True)
    ]
    return Stage(
        [step],
        [
            Panel(t("table.title"), t("rule.alt"), x, Axis.around(low, high), errors, weight=1.6),
            Panel(
                t("table.excess"), t("table.alt"), names, Axis.around(curve.excess, 0, 1.2), heights
            ),
        ],
        [
            Numbers(given, ["λ", t("table.cv"), t("table.se")]),
            Numbers(_rows(curve, step, t, ".3f")),
        ],
        _caption(curve, step, t, ("table", "lowest"), {}, ".3f"),
    )


def _rule_marks(curve: Curve, step: Slider, t: Text, label_at: float) -> list[Mark]:
    lam, least = curve.lams[curve.best], curve.mean[curve.best]
    return [
        Rule(
            y=curve.ceiling,
            label=t("rule.line"),
            label_at=label_at,
            color="accent",
            dash="dashed",
            shown=_since(step, "line"),
        ),
        Arrows(
            lam,
            least,
            lam,
            curve.ceiling,
            head=False,
            color="accent",
            width=5,
            shown=_since(step, "se"),
        ),
        *_choice_marks(curve, curve.mean, step, t),
    ]


def _choice_marks(curve: Curve, heights: Array, step: Slider, t: Text) -> list[Mark]:
    best, chosen = ((curve.lams[i], heights[i]) for i in (curve.best, curve.chosen))
    found, done = _since(step, "mean"), _since(step, "choice")
    return [
        Dots(*chosen, size=9, shape="diamond", color="accent", shown=done),
        Dots(*best, size=7, shown=found),
        Label(*best, t("minimum"), "end", -8, 20, shown=found),
        Label(*chosen, t("one_se"), "start", 10, 18, color="accent", shown=done),
    ]


def _rows(curve: Curve, step: Slider, t: Text, digits: str) -> list[Row]:
    def row(key: str, since: str, value: float, spec: str, color: str | None = None) -> Row:
        return Row(t(f"rule.{key}"), [pick(_since(step, since), ["–", num(value, spec)])], color)

    return [
        row("lam_min", "mean", curve.lams[curve.best], "g"),
        row("least", "mean", curve.mean[curve.best], digits),
        row("se", "se", curve.se[curve.best], digits),
        row("line", "line", curve.ceiling, digits),
        row("lam_1se", "choice", curve.lams[curve.chosen], "g", "accent"),
    ]


def _caption(
    curve: Curve,
    step: Slider,
    t: Text,
    opening: tuple[str, str],
    more: dict[str, float],
    digits: str,
) -> Words:
    fields = more | {
        "best": curve.lams[curve.best],
        "least": format(curve.mean[curve.best], digits),
        "se": format(curve.se[curve.best], digits),
        "ceiling": format(curve.ceiling, digits),
        "chosen": curve.lams[curve.chosen],
    }
    last = "edge" if curve.chosen == len(curve.lams) - 1 else "choice"
    keys = (*opening, "se", "line", last)
    return pick(by(step, np.arange(len(keys))), [t(f"caption.{key}", **fields) for key in keys])
