"""Many samples of the same fund: where the loadings land, and what that costs."""

import numpy as np

import regcore as rc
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
    by,
    cursor,
    lam_axis,
    num,
    on_log_axis,
)
from lessons.why_regularize.experiment import LAMS, NOISE, REDRAWS, TRUTH, Settings, redraws, wins


def stage(settings: Settings, t: Text) -> Stage:
    split = redraws(settings)
    best, won = int(split.test_error.argmin()), wins(split)
    training = split.training_errors.mean(axis=0)
    lam, at = Slider("lam", LAMS, default=LAMS[best]), on_log_axis(LAMS)

    def curves(name: str, lines: list[Line], y: Axis) -> Panel:
        marks: list[Mark] = [cursor(by(lam, at)), *lines]
        marks += [
            Dots(by(lam, at), by(lam, np.asarray(line.y)), color=line.color) for line in lines
        ]
        x = lam_axis(LAMS, t)
        return Panel(t(f"redraws.{name}"), t(f"redraws.{name}_alt"), x, y, marks, drag_x=lam)

    parts = [
        Line(at, split.variance, t("redraws.variance"), 0.2, color="ridge"),
        Line(at, split.bias2, t("redraws.bias2"), dash="dashed"),
    ]
    errors = [
        Line(at, split.test_error, t("redraws.test"), 0.18, color="test"),
        Line(at, training, t("redraws.training"), 0.18, color="train", dash="dashed"),
    ]
    panels = [
        _cloud(split, lam, t),
        curves("parts", parts, Axis.around(split.bias2, split.variance, 0)),
        curves("errors", errors, Axis.around(split.test_error, training)),
    ]
    columns = {
        "bias2": split.bias2,
        "variance": split.variance,
        "noise": np.full(len(LAMS), NOISE**2),
        "test": split.test_error,
        "training": training,
    }
    rows = [
        Row(t(f"redraws.rows.{name}"), [num(values[0], ".3f"), num(by(lam, values), ".3f")])
        for name, values in columns.items()
    ]
    rows.append(Row(t("redraws.rows.wins", count=REDRAWS), ["", num(by(lam, won))]))
    remarks = {
        "none": LAMS == 0,
        "best": np.arange(len(LAMS)) == best,
        "better": split.test_error < split.test_error[0],
        "worse": LAMS > 0,
    }
    fields = {"lam": lam, "wins": by(lam, won), "count": REDRAWS}
    caption = t.first_true(lam, "redraws.caption", remarks, **fields)
    methods = ["least_squares", "ridge"]
    return Stage([lam], panels, [Numbers(rows, ["", *map(t, methods)], methods)], caption)


def _cloud(split: rc.BiasVariance, lam: Slider, t: Text) -> Panel:
    value, quality = split.coefs[..., 0].T, split.coefs[..., 1].T
    return Panel(
        t("redraws.cloud", count=REDRAWS),
        t("redraws.cloud_alt"),
        Axis.around(value, 0, label=t("redraws.value")),
        Axis.around(quality, 0, label=t("redraws.quality")),
        [
            Rule(x=0, color="muted", width=1),
            Rule(y=0, color="muted", width=1),
            Dots(
                value[0],
                quality[0],
                3,
                hollow=True,
                width=1,
                color="least_squares",
                name=t("least_squares"),
            ),
            Dots(
                by(lam, value), by(lam, quality), 2.5, color="ridge", opacity=0.6, name=t("ridge")
            ),
            Dots(TRUTH[0], TRUTH[1], 9, "diamond", color="truth", name=t("truth")),
        ],
        equal=True,
        weight=1.15,
    )
