"""What a penalty does at all: ridge and the lasso, each in front of least squares."""

import numpy as np

from lessons.conventions.experiment import penalising
from lessons.kit import Axis, Numbers, Panel, Row, Slider, Stage, Text, bars, by, num


def stage(t: Text) -> Stage:
    result = penalising()
    lam = Slider("lam", result.lams, default=1)
    fits, plain = {"ridge": result.ridge, "lasso": result.lasso}, result.ridge[0]
    at = np.arange(len(plain))
    names = [t("penalty.predictor", j=j + 1) for j in at]
    panels = [
        Panel(
            t("penalty.title"),
            t(f"penalty.alt.{method}"),
            Axis.of_names(names),
            Axis.around(plain, 0),
            [
                bars(at, plain, color="least_squares", opacity=0.35, name=t("least_squares")),
                bars(at, by(lam, coefs), 0.45, color=method, name=t(method)),
            ],
        )
        for method, coefs in fits.items()
    ]
    rows = [
        Row(name, [num(by(lam, coefs[:, j]), ".2f") for coefs in fits.values()])
        for j, name in enumerate(names)
    ]
    table = Numbers(rows, ["", *map(t, fits)], list(fits))
    zeros = by(lam, (result.lasso == 0).sum(axis=1))
    return Stage([lam], panels, [table], t.live("penalty.caption", lam=lam, zeros=zeros))
