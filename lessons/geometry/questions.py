"""Recall questions on budgets, corners and the regions that end at zero."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.geometry.experiment import columns
from lessons.kit import Area, Axis, Dots, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select
from regcore.arrays import Array


def _fit(b: tuple[float, float], penalty: rc.Penalty, lam: float, r: float = 0) -> Array:
    return rc.fit(columns(r), columns(r) @ b, penalty, lam).coef


def budget(rng: Generator) -> Numeric:
    b = int(rng.integers(4, 10)) / 2, -int(rng.integers(1, 7)) / 2
    lam = float(rng.choice([0.25, 0.75, 1.25]))
    size = np.abs(_fit(b, rc.Lasso(), lam))
    return Numeric(
        size.sum(),
        slips={"lam": lam, "before": b[0] - b[1]},
        given={"b1": b[0], "b2": b[1], "lam": lam},
        working={"first": size[0], "second": size[1]},
        scene="same_point",
    )


def always_corner(rng: Generator) -> Select:
    return Select("region", scene="edge", slip_scenes={"axis": "corner", "unrelated": "corner"})


def band_edge(rng: Generator) -> Numeric:
    r, lam = float(rng.choice([0.2, 0.25, 0.5, 0.6])), int(rng.integers(1, 7)) / 4
    X = columns(r)
    # Once both columns are in, the lasso moves b by a fixed step: the edge is that step.
    edge = 10 - rc.fit(X, X @ [20, 10], rc.Lasso(), lam).coef[1]
    return Numeric(
        edge,
        slips={"unrelated": lam, "lower": lam / (1 - r)},
        given={"r": r, "lam": lam},
        scene="corner",
    )


def lam_from_diamond(rng: Generator) -> Numeric:
    b, lam = (int(rng.integers(4, 7)), 1), int(rng.integers(1, 5))
    lam = min(lam, b[0] - 1)
    corner = float(_fit(b, rc.Lasso(), lam)[0])

    def plot(t: Text) -> Panel:
        ticks = {float(k): str(k) for k in range(7)}
        x, y = corner * np.array([[1, 0, -1, 0], [0, 1, 0, -1]])
        marks = [
            Area(x, y, color="lasso"),
            Dots(*b, hollow=True, color="least_squares", name=t("numbers.b")),
            Dots(corner, 0, color="lasso", name=t("lasso")),
        ]
        axes = Axis(-0.5, 6.5, "β₁", ticks=ticks), Axis(-2, 2, "β₂")
        return Panel(t("constraint.plain"), t("constraint.question"), *axes, marks, equal=True)

    return Numeric(
        lam,
        slips={"budget": corner},
        working={"b1": b[0], "budget": corner},
        plot=plot,
        scene="same_point",
    )


def rescaled(rng: Generator) -> Numeric:
    b1, lam, k = int(rng.integers(2, 6)), int(rng.integers(1, 6)) / 4, int(rng.integers(2, 5))
    return Numeric(
        _fit((k * b1, 0), rc.Lasso(), lam)[0],
        slips={"scaled": k * (b1 - lam), "fixed": b1 - lam},
        given={"b1": b1, "lam": lam, "k": k},
        scene="corner",
    )


def budget_bug(rng: Generator) -> Select:
    code = """\
# The budget B for which "least loss with sum |beta| <= B" gives this fit
beta = rc.fit(X, y, rc.Lasso(), lam).coef
B = lam * np.abs(beta).sum()"""
    return Select("no_lam", code=code, scene="same_point")


def why_area(rng: Generator) -> Explain:
    return Explain(scene="ridge")


QUESTIONS = (budget, always_corner, band_edge, lam_from_diamond, rescaled, budget_bug, why_area)
