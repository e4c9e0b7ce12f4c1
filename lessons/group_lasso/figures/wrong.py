"""The right groups against the wrong ones."""

from typing import Any

import numpy as np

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
    by,
    cursor,
    lam_axis,
    num,
)

STYLES: dict[str, dict[str, Any]] = {
    "right": {"color": GROUP},
    "wrong": {"color": "series9", "dash": "dashed"},
    "lasso": {"color": "lasso", "dash": "dotted"},
}


def stage(settings: ex.Settings, t: Text) -> Stage:
    fits, truth = ex.groupings(settings.seed), np.array(ex.SQUARE_TRUTH)
    lams = fits["right"].lams
    lam = Slider("lam", lams, default=0.16)
    errors = {name: each.error(ex.SQUARE_TRUTH) for name, each in fits.items()}
    x = Axis.around(fits["right"].coefs, fits["wrong"].coefs, truth, label=t("coefficient"))
    panels = []
    for name, groups in (("right", ex.RIGHT), ("wrong", ex.WRONG)):
        order = np.argsort(groups, kind="stable")
        teams = {str(g + 1): ex.SIDE for g in range(ex.SIDE)}
        coefs, color = fits[name].coefs[:, order], STYLES[name]["color"]
        panels.append(coefficients(t(f"bars.{name}"), t, lam, coefs, truth[order], teams, x, color))
    marks: list[Mark] = [cursor(lam.value)]
    for name, error in errors.items():
        marks += [
            Line(lams, error, t(name), label_at=0, **STYLES[name]),
            Dots(lam.value, by(lam, error), color=STYLES[name]["color"]),
        ]
    axis, y = (
        lam_axis(lams, t, (t("lengths.light"), t("lengths.heavy"))),
        Axis.around(*errors.values(), 1),
    )
    panels.append(Panel(t("error.title"), t("error.alt"), axis, y, marks, drag_x=lam, weight=1.4))
    best = {name: error.min() for name, error in errors.items()}
    rows = [
        Row(t(name), [num(by(lam, error), ".2f"), num(best[name], ".2f")], STYLES[name]["color"])
        for name, error in errors.items()
    ]
    noise = {
        name: by(lam, (each.coefs[:, truth == 0] != 0).sum(axis=1)) for name, each in fits.items()
    }
    caption = t.live(
        "caption.wrong",
        lam=lam,
        columns=int((truth == 0).sum()),
        right_noise=noise["right"],
        wrong_noise=noise["wrong"],
        **best,
    )
    header = [t(f"numbers.{key}") for key in ("error", "here", "best")]
    return Stage([lam], panels, [Numbers(rows, header)], caption)
