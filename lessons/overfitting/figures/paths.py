"""Both sets of paths on the diabetes data, and the coefficients where the slider stands."""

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
    Slider,
    Stage,
    Text,
    by,
    cursor,
    lam_axis,
    num,
    on_log_axis,
    pick,
)
from lessons.overfitting.diabetes import LAMS, Result, run


def stage(t: Text) -> Stage:
    lam = Slider("lam", LAMS, default=4)
    ridge, lasso = run(rc.Ridge()), run(rc.Lasso())
    rows = [
        Row(name, [num(by(lam, fit.coefs[:, j]), ".2f") for fit in (ridge, lasso)])
        for j, name in enumerate(ridge.names)
    ]
    kept = [np.count_nonzero(fit.coefs, axis=1) for fit in (ridge, lasso)]
    summary = [
        Row(t("non_zero"), [num(by(lam, count)) for count in kept]),
        Row(t("paths.r_squared"), [num(by(lam, fit.r_squared), ".3f") for fit in (ridge, lasso)]),
    ]
    p = len(ridge.names)
    case = np.select([LAMS == 0, kept[1] == p, kept[1] > 0], [0, 1, 2], 3)
    fields = {"lam": lam, "p": p, "ridge": by(lam, kept[0]), "zeros": by(lam, p - kept[1])}
    captions = [t.live(f"paths.caption.{key}", **fields) for key in ("none", "all", "some", "mean")]
    return Stage(
        [lam],
        [_paths(ridge, "ridge", lam, t), _paths(lasso, "lasso", lam, t)],
        [
            Numbers(rows, [t("coefficient"), t("ridge"), t("lasso")], ["ridge", "lasso"]),
            Numbers(summary),
        ],
        pick(by(lam, case), captions),
    )


def _paths(fit: Result, method: str, lam: Slider, t: Text) -> Panel:
    at = on_log_axis(LAMS)
    marks: list[Mark] = [
        cursor(by(lam, at)),
        *(
            Line(at, path, name, label_at=0, color=method, width=1.8)
            for name, path in zip(fit.names, fit.coefs.T, strict=True)
        ),
        Dots(by(lam, at), by(lam, fit.coefs), color=method, size=5),
    ]
    return Panel(
        t(f"paths.{method}"),
        t(f"paths.{method}_alt"),
        lam_axis(LAMS, t),
        Axis.around(fit.coefs),
        marks,
        drag_x=lam,
    )
