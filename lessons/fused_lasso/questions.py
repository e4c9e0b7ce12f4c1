"""Recall questions on fusing neighbours."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Dots, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select


def penalty_value(rng: Generator) -> Numeric:
    coef = rng.integers(-3, 5, 3).repeat([2, 1, 2])
    lam1, lam2 = rng.choice(np.arange(1, 6), 2, replace=False).tolist()
    size, steps, lam = np.abs(coef).sum(), np.diff(coef), lam1 + lam2
    return Numeric(
        lam * rc.FusedLasso(lam1 / lam).value(coef.astype(float)),
        slips={
            "count": lam1 * size + lam2 * np.count_nonzero(steps),
            "squared": lam1 * size + lam2 * (steps**2).sum(),
        },
        given={"coef": ", ".join(map(str, coef)), "lam1": lam1, "lam2": lam2},
        working={"size": size, "steps": np.abs(steps).sum()},
        scene="squared",
        slip_scenes={"count": "nile"},
    )


def shuffle(rng: Generator) -> Select:
    return Select("fused", scene="shuffled")


def first_level(rng: Generator) -> Numeric:
    n, m = int(rng.choice([40, 60, 100])), int(rng.choice([5, 10, 20]))
    high, lam = int(rng.integers(12, 21)), float(rng.choice([0.1, 0.2, 0.4]))
    y = np.repeat([float(high), 0], [m, n - m])
    return Numeric(
        rc.FusedLasso().prox(y, n * lam)[0],
        slips={"mean": high, "no_length": high - n * lam},
        given={"n": n, "m": m, "high": high, "lam": lam},
        working={"shift": n * lam / m},
        scene="nile",
    )


def flat_from_plot(rng: Generator) -> Numeric:
    n, m, high = 10, int(rng.integers(2, 9)), int(rng.integers(2, 7))
    y = np.repeat([float(high), 0], [m, n - m])

    def plot(t: Text) -> Panel:
        at = np.arange(1, n + 1)
        x = Axis(0.5, n + 0.5, ticks={int(i): str(i) for i in at})
        heights = Axis(-0.5, 6.5, "y", ticks={i: str(i) for i in range(7)})
        return Panel(t("series.title"), t("series.alt"), x, heights, [Dots(at, y)])

    answer = rc.FusedLasso().lam_max((y - y.mean()) / n)
    return Numeric(
        answer,
        slips={"no_n": n * answer},
        given={"n": n},
        working={"m": m, "high": high, "mean": y.mean()},
        plot=plot,
        scene="nile",
    )


def duplicate_rows(rng: Generator) -> Numeric:
    lam, copies = float(rng.choice([0.2, 0.4, 0.6, 1.2])), int(rng.integers(2, 5))
    scale = int(rng.choice([5, 10, 100]))
    return Numeric(
        lam * scale,
        slips={"rows": lam * scale * copies, "same": lam, "squared": lam * scale**2},
        given={"lam": lam, "copies": copies, "scale": scale},
        scene="units",
    )


def prox_bug(rng: Generator) -> Select:
    code = """\
# X = I: minimise SSE/(2n) + lam1 * sum|b| + lam2 * sum|diff(b)|
n = len(y)
b = rc.soft_threshold(y, n * lam1)
b = rc.FusedLasso(l1_ratio=0).prox(b, n * lam2)"""
    return Select("order", code=code, scene="order")


def why_two(rng: Generator) -> Explain:
    return Explain(scene="validated")


QUESTIONS = (penalty_value, shuffle, first_level, flat_from_plot, duplicate_rows, prox_bug, why_two)
