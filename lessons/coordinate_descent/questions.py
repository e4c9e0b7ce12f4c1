"""Recall questions on coordinate descent and its certificates."""

from itertools import islice

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Dots, Label, Line, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select
from regcore.arrays import Array


def _rows(gram: list[list[float]], c: list[float]) -> tuple[Array, Array]:
    """X and y with XᵀX/n = gram and Xᵀy/n = c."""
    X = np.linalg.cholesky(len(c) * np.array(gram)).T
    return X, np.linalg.solve(X.T, len(c) * np.array(c))


def _tenths(rng: Generator, low: int, high: int) -> float:
    return int(rng.integers(low, high + 1)) / 10


def one_update(rng: Generator) -> Numeric:
    s, lam = float(rng.choice([0.5, 2, 2.5, 4])), _tenths(rng, 2, 8)
    c = _tenths(rng, 18, 40) * int(rng.choice([-1, 1]))
    step = next(rc.coordinate_descent(*_rows([[s]], [c]), lam))
    return Numeric(
        step.new,
        slips={"no_divide": step.thresholded, "half_scaled": float(rc.soft_threshold(c, lam / s))},
        given={"s": s, "c": c, "lam": lam},
        working={"thresholded": step.thresholded},
        scene="no_divide",
        slip_scenes={"half_scaled": "half_scaled"},
    )


def when_to_stop(rng: Generator) -> Select:
    return Select("gap", scene="crawl", slip_scenes={"zeros": "no_return", "still": "half_scaled"})


def second_update(rng: Generator) -> Numeric:
    r, lam = _tenths(rng, 2, 6), _tenths(rng, 1, 4)
    c = [_tenths(rng, 10, 20), _tenths(rng, 17, 24)]
    first, second = islice(rc.coordinate_descent(*_rows([[1, r], [r, 1]], c), lam), 2)
    return Numeric(
        second.new,
        slips={"stale": c[1] - lam, "no_threshold": second.correlation},
        given={"r": r, "lam": lam, "c1": c[0], "c2": c[1]},
        working={"first": first.new, "partial": second.correlation},
        scene="zigzag",
    )


def rescaled_column(rng: Generator) -> Numeric:
    c, lam, k = _tenths(rng, 10, 30), _tenths(rng, 2, 8), int(rng.choice([2, 4, 5, 10]))
    step = next(rc.coordinate_descent(*_rows([[k**2]], [k * c]), lam))
    return Numeric(
        step.new,
        slips={"equivariant": (c - lam) / k, "no_divide": step.thresholded},
        given={"c": c, "lam": lam, "k": k},
        working={"new_c": k * c, "new_s": k**2},
        scene="zigzag",
        slip_scenes={"no_divide": "no_divide"},
    )


def read_the_zigzag(rng: Generator) -> Numeric:
    r, lam = float(rng.choice([0.25, 0.5, 0.6, 0.75, 0.8])), 0.5
    X, y = _rows([[1, r], [r, 1]], [lam + 4, lam + 4 * r + 1])
    x1, x2 = np.array([[0, 0], *(s.coef for s in islice(rc.coordinate_descent(X, y, lam), 3))]).T

    def plot(t: Text) -> Panel:
        marks = [
            Line(x1, x2, color="lasso"),
            Dots(x1, x2, color="lasso"),
            Label(x1[2], x2[2], f"({x1[2]:.3g}, {x2[2]:.3g})", "start", dx=10),
            Label(x1[3], x2[3], f"({x1[3]:.3g}, {x2[3]:.3g})", "end", dx=-10),
        ]
        return Panel(t("first.title"), t("first.alt"), Axis(0, 5, "β₁"), Axis(0, 1.3, "β₂"), marks)

    return Numeric(
        r, slips={"squared": r**2, "negative": -r}, given={"lam": lam}, plot=plot, scene="hand_over"
    )


def active_set_bug(rng: Generator) -> Select:
    code = """\
# X and y are centred; s[j] is the mean square of column j
active = range(p)
for sweep in range(1000):
    for j in active:
        partial = residual + X[:, j] * beta[j]
        beta[j] = soft_threshold(X[:, j] @ partial / n, lam) / s[j]
        residual = partial - X[:, j] * beta[j]
    active = np.flatnonzero(beta)"""
    scenes = {"no_divide": "no_divide", "half_scaled": "half_scaled", "residual": "zigzag"}
    return Select("no_return", code=code, scene="no_return", slip_scenes=scenes)


def why_not_subgradient(rng: Generator) -> Explain:
    return Explain(scene="subgradient")


QUESTIONS = (
    one_update,
    when_to_stop,
    second_update,
    rescaled_column,
    read_the_zigzag,
    active_set_bug,
    why_not_subgradient,
)
