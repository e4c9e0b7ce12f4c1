"""Recall questions on the soft threshold."""

import numpy as np
from numpy.random import Generator

from lessons.kit import Axis, Dots, Label, Line, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select
from lessons.soft_threshold.experiment import minimiser


def _tenths(rng: Generator, low: int, high: int) -> float:
    return int(rng.integers(low, high + 1)) / 10


def lasso_value(rng: Generator) -> Numeric:
    sign, size, lam = int(rng.choice([-1, 1])), _tenths(rng, 11, 30), _tenths(rng, 2, 9)
    c, s = sign * size, float(rng.choice([0.5, 2, 4]))
    return Numeric(
        float(minimiser(c, s, lam)),
        slips={
            "no_s": float(minimiser(c, 1, lam)),
            "late": float(minimiser(c / s, 1, lam)),
            "hard": c / s,
            "away": (c + sign * lam) / s,
        },
        given={"c": c, "s": s, "lam": lam},
        working={"moved": c - sign * lam},
        scene="larger_column",
        slip_scenes={"hard": "above", "away": "above" if sign > 0 else "below"},
    )


def threshold_once(rng: Generator) -> Select:
    return Select("orthogonal", scene="correlated", slip_scenes={"never": "orthogonal"})


def which_case(rng: Generator) -> Select:
    n, lam = int(rng.choice([20, 50, 100, 200])), _tenths(rng, 3, 9)
    c = int(rng.choice([-1, 1])) * _tenths(rng, 1, 15)
    right = ("negative", "zero", "positive")[int(np.sign(minimiser(c, 1, lam))) + 1]
    return Select(
        right,
        given={"n": n, "lam": lam, "product": round(n * c)},
        working={"c": c, "left": round(-c - lam, 1), "right": round(lam - c, 1)},
        scene={"negative": "below", "zero": "exact_zero", "positive": "above"}[right],
    )


def rescaled_column(rng: Generator) -> Numeric:
    c, lam, k = _tenths(rng, 8, 20), _tenths(rng, 2, 7), int(rng.choice([2, 4, 5, 10]))
    return Numeric(
        float(minimiser(k * c, k**2, lam)),
        slips={"unchanged": c - lam, "divided": (c - lam) / k, "no_square": (k * c - lam) / k},
        given={"c": c, "lam": lam, "k": k},
        working={"new_c": k * c, "new_s": k**2},
        scene="larger_column",
    )


def elastic_value(rng: Generator) -> Numeric:
    c, lam, a = _tenths(rng, 21, 40), float(rng.choice([0.4, 1, 2])), rng.choice([0.25, 0.5, 0.75])
    return Numeric(
        float(minimiser(c, 1, lam, a)),
        slips={"no_divisor": c - lam * a, "whole": (c - lam) / (1 + lam * (1 - a))},
        given={"c": c, "lam": lam, "a": float(a)},
        working={"top": c - lam * a, "bottom": 1 + lam * (1 - a)},
        scene="elastic_net",
    )


def s_from_plot(rng: Generator) -> Numeric:
    lam, s = int(rng.integers(1, 4)), float(rng.choice([0.25, 0.5, 2, 4, 5]))
    c = lam + int(rng.integers(1, 3))
    corners, beta = np.array([-6, -lam, lam, 6]), float(minimiser(c, s, lam))

    def plot(t: Text) -> Panel:
        line = Line(corners, minimiser(corners, s, lam), color="lasso", width=3.5)
        label = Label(c, beta, t("rules.point", c=c, beta=beta), anchor="end", dx=-8, dy=-12)
        x = Axis(-6, 6, "c", ticks={k: str(k).replace("-", "−") for k in range(-6, 7)})
        marks = [line, Dots(c, beta), label]
        return Panel(t("rules.lasso"), t("rules.lasso_alt"), x, Axis.around(line.y), marks)

    return Numeric(
        s,
        slips={"slope": 1 / s, "no_lam": c / beta},
        working={"c": c, "lam": lam, "beta": beta},
        plot=plot,
        scene="larger_column",
    )


def threshold_bug(rng: Generator) -> Select:
    code = """\
# x and y are centred; minimise SSE/(2n) + lam * |beta|
s, c = x @ x / len(y), x @ y / len(y)
beta = np.sign(c) * max(c - lam, 0) / s"""
    return Select("size", code=code, scene="below", slip_scenes={"late": "larger_column"})


def why_zero(rng: Generator) -> Explain:
    return Explain(scene="exact_zero")


QUESTIONS = (
    lasso_value,
    threshold_once,
    which_case,
    rescaled_column,
    elastic_value,
    s_from_plot,
    threshold_bug,
    why_zero,
)
