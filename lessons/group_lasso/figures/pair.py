"""One group of two columns: its length shrinks, and its direction stays."""

import numpy as np

from lessons.group_lasso import experiment as ex
from lessons.group_lasso.figures.shared import GROUP
from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    by,
    num,
    pick,
)
from lessons.kit.grids import even_grid


def stage(settings: ex.Settings, t: Text) -> Stage:
    lams = even_grid(0, 7, 0.1)
    lam, (group, lasso) = Slider("lam", lams, default=ex.PAIR_LAM), ex.pair(lams)
    (x, y), length = ex.PAIR, float(np.linalg.norm(ex.PAIR))
    overshoot = np.where(lams > length, 1 - lams / length, np.nan)
    marks = [
        Rule(x=0, color="muted", width=1),
        Rule(y=0, color="muted", width=1),
        Arrows(0, 0, x, y, color="least_squares", width=1.5),
        Label(x, y, t("least_squares"), color="least_squares", dy=-12),
        Dots(by(lam, group[:, 0]), by(lam, group[:, 1]), color=GROUP, size=7, name=t("pair.group")),
        Dots(
            by(lam, lasso[:, 0]),
            by(lam, lasso[:, 1]),
            color="lasso",
            size=9,
            hollow=True,
            name=t("lasso"),
        ),
        Dots(
            by(lam, overshoot * x),
            by(lam, overshoot * y),
            color="wrong",
            shape="diamond",
            name=t("pair.unstopped"),
        ),
    ]
    across, up = Axis(-2, 5, t("pair.first")), Axis(-2, 5, t("pair.second"))
    panel = Panel(t("pair.title"), t("pair.alt"), across, up, marks, equal=True)
    cells = [np.column_stack([fit, np.linalg.norm(fit, axis=1)]) for fit in (group, lasso)]
    rows = [
        Row(t(f"pair.{key}"), [num(by(lam, each[:, k]), ".2f") for each in cells])
        for k, key in enumerate(("first", "second", "length"))
    ]
    captions = [
        t.live(f"pair.{key}", lam=lam, x=x, y=y, length=length) for key in ("kept", "dropped")
    ]
    numbers = Numbers(rows, ["", t("numbers.group"), t("lasso")], [GROUP, "lasso"])
    return Stage([lam], [panel], [numbers], pick(by(lam, lams >= length), captions))
