"""Leave-one-out, Cp, AIC and BIC beside the folds and the true error."""

from typing import Any

from lessons.cross_validation.experiment import (
    FOLDS,
    NOISE,
    ROWS,
    WIDE_LAMS,
    Comparison,
    Settings,
    compare,
)
from lessons.cross_validation.figures.shared import penalty_axis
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
    num,
)

STYLES: dict[str, dict[str, Any]] = {
    "truth": {"color": "truth", "dash": "dashed"},
    "folds": {"color": "validation", "width": 3.5},
    "loo": {"color": "ridge", "width": 1.5},
    "cp": {"color": "ink", "dash": "dotted"},
    "aic": {"color": "series0"},
    "bic": {"color": "series5", "dash": "dashed"},
}
FEW_SPARE = 10


def stage(settings: Settings, t: Text) -> Stage:
    result, lam = compare(settings), Slider("lam", WIDE_LAMS, 0.1)
    applies, x = not result.criteria.inapplicable, penalty_axis(WIDE_LAMS, t)

    def marks(names: list[str]) -> list[Mark]:
        drawn: list[Mark] = [cursor(lam.value)]
        for name in names:
            curve, style = result.curves[name], STYLES[name]
            label = t("true_error") if name == "truth" else t(f"methods.{name}", folds=FOLDS)
            drawn.append(Line(WIDE_LAMS, curve, name=label, **style))
            if name in result.picks:
                i = result.picks[name]
                drawn.append(Dots(WIDE_LAMS[i], curve[i], color=style["color"]))
        return drawn

    errors: list[str] = [name for name in ("truth", "folds", "loo", "cp") if name in result.picks]
    heights = Axis(0, 2.2 * max(result.curves[name].min() for name in errors))
    scores = Axis.around(result.criteria.aic, result.criteria.bic)
    title = t("criteria.title" if applies else "criteria.void_title")
    return Stage(
        [lam],
        [
            Panel(
                t("errors"),
                t("criteria.errors_alt"),
                x,
                heights,
                marks(errors),
                drag_x=lam,
                weight=1.2,
            ),
            Panel(title, t("criteria.alt"), x, scores, marks(["aic", "bic"]), drag_x=lam),
        ],
        _numbers(result, lam, t),
        _caption(result, settings, t),
    )


def _numbers(result: Comparison, lam: Slider, t: Text) -> list[Numbers]:
    df = result.criteria.df - 1  # the course does not count the intercept
    columns = ((WIDE_LAMS, "g"), (df, ".1f"), (result.curves["truth"], ".2f"))
    rows = [Row(t("yours"), [num(by(lam, values), spec) for values, spec in columns])]
    void = []
    for name, style in STYLES.items():
        label = t(f"methods.{name}", folds=FOLDS)
        if name in result.picks:
            cells = [num(values[result.picks[name]], spec) for values, spec in columns]
            rows.append(Row(label, cells, style["color"]))
        elif name in result.criteria.inapplicable:
            void.append(Row(t("criteria.void", method=label), [""], "wrong"))
    table = Numbers(rows, ["", "λ", t("criteria.df"), t("true_mse")])
    return [table, Numbers(void)] if void else [table]


def _caption(result: Comparison, settings: Settings, t: Text) -> Words:
    if result.criteria.inapplicable:
        return t("caption.exact", columns=settings.columns, rows=ROWS)
    errors = {name: result.curves["truth"][i] for name, i in result.picks.items()}
    return t(
        "caption.near" if result.spare < FEW_SPARE else f"caption.{settings.penalty}",
        spare=result.spare,
        noise=NOISE**2,
        estimate=result.criteria.noise_variance,
        worst=max(errors.values()),
        **errors,
    )
