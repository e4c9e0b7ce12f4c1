"""The λ that predicts best is seldom the λ that finds the true columns."""

import numpy as np

from lessons.cross_validation.experiment import LAMS, SIGNAL, Settings, study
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
    bars,
    by,
    cursor,
    num,
)


def stage(settings: Settings, t: Text) -> Stage:
    result, real = study(settings.seed), len(SIGNAL)
    curve, ideal = result.curve, int(result.true_error.argmin())
    lam, at = Slider("lam", LAMS, LAMS[curve.best]), np.arange(1, len(result.truth) + 1)
    errors: list[Mark] = [
        cursor(lam.value),
        Line(LAMS, result.true_error, color="truth", dash="dashed", name=t("true_error")),
        Line(LAMS, curve.mean, color="validation", name=t("validation")),
        Dots(lam.value, by(lam, curve.mean), color="validation"),
    ]
    intruders = np.where(result.coefs[:, real:] != 0, result.coefs[:, real:], np.nan)
    coefs: list[Mark] = [
        bars(at, by(lam, result.coefs), color="lasso"),
        Dots(at, result.truth, size=4, hollow=True, width=1.5, color="truth", name=t("truth")),
        Dots(
            at[real:],
            by(lam, intruders),
            size=7,
            shape="diamond",
            color="wrong",
            name=t("selection.intruder"),
        ),
    ]
    columns = ((LAMS, "g"), (result.spurious, "g"), (result.true_error, ".2f"))
    picks = {"methods.truth": ideal, "selection.minimum": curve.best, "one_se": curve.chosen}
    rows = [Row(t("yours"), [num(by(lam, values), spec) for values, spec in columns])]
    rows += [
        Row(t(key), [num(values[i], spec) for values, spec in columns]) for key, i in picks.items()
    ]
    heights = Axis.around(curve.mean, result.true_error, log=True)
    return Stage(
        [lam],
        [
            Panel(
                t("errors"),
                t("selection.errors_alt"),
                penalty_axis(LAMS, t),
                heights,
                errors,
                drag_x=lam,
            ),
            Panel(
                t("selection.title"),
                t("selection.alt"),
                Axis(0.3, len(at) + 0.7, t("selection.column")),
                Axis.around(result.coefs, result.truth),
                coefs,
                weight=1.2,
            ),
        ],
        [Numbers(rows, ["", "λ", t("selection.spurious"), t("true_mse")])],
        t.live(
            "caption.selection",
            lam=lam,
            real=by(lam, result.real),
            of_real=real,
            spurious=by(lam, result.spurious),
            of_spurious=len(at) - real,
            ideal=LAMS[ideal],
            at_ideal=result.spurious[ideal],
        ),
    )
