"""Least squares and ridge through the same points."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from lessons.kit import Line, Numbers, Placed, Row, Slider, Stage, Text, by, num
from lessons.overfitting.experiment import (
    LAMS,
    RIDGE_LAM,
    TIMES,
    TOP,
    TYPICAL,
    new_readings,
    readings,
    run,
)
from lessons.overfitting.figures.shared import readings_panel


@dataclass(frozen=True)
class Settings:
    points: Placed = field(default_factory=Placed)


def stage(settings: Settings, t: Text, pinned: Mapping[str, str] | None = None) -> Stage:
    # Not "lam": links with that key belong to the diabetes paths. See web/moved.js.
    lam = Slider("strength", LAMS, RIDGE_LAM).pinned(pinned)
    old = readings(TYPICAL, settings.points)
    fits = run(old, new_readings(TYPICAL), "ridge", TOP, np.append(0, lam.values))
    curves = [
        Line(TIMES, fits.curves[0, 0], name=t("plain"), color="least_squares", width=1.75),
        Line(TIMES, by(lam, fits.curves[0, 1:]), name=t("calm"), color="ridge", width=3),
    ]
    rows = [
        Row(t(f"errors.{name}"), [num(error[0], ".3g"), num(by(lam, error[1:]), ".3g")])
        for name, error in (("train", fits.train[0]), ("test", fits.test[0]))
    ]
    return Stage(
        [lam],
        [readings_panel(old, curves, Text("overfitting", t.language))],
        [Numbers(rows, [t("errors.title"), t("plain"), t("calm")], ["least_squares", "ridge"])],
        t("invitation"),
    )
