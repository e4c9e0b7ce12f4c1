"""Recall questions on shrinkage by direction."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Panel, Text, bars
from lessons.recall.tasks import Explain, Numeric, Select


def _shrinkage(n: int, d: list[int], lam: float) -> rc.Shrinkage:
    """For n rows whose singular values are d."""
    return rc.svd_shrinkage(np.eye(n, len(d)) * d, [lam], intercept=False)


def _setting(rng: Generator) -> tuple[int, float]:
    return int(rng.choice([20, 40, 50, 80, 100])), float(rng.choice([0.05, 0.1, 0.2, 0.25, 0.5]))


def share_kept(rng: Generator) -> Numeric:
    (n, lam), d = _setting(rng), int(rng.integers(2, 9))
    return Numeric(
        _shrinkage(n, [d], lam).factors[0, 0],
        slips={"no_n": d**2 / (d**2 + lam), "no_square": d / (d + n * lam)},
        given={"n": n, "lam": lam, "d": d},
        working={"square": d**2, "shift": n * lam},
        scene="weak_first",
    )


def degrees_of_freedom(rng: Generator) -> Numeric:
    (n, lam), d = _setting(rng), [int(rng.integers(*span)) for span in ((7, 13), (3, 7), (1, 3))]
    shrinkage = _shrinkage(n, d, lam)
    return Numeric(
        shrinkage.df[0],
        slips={"count": 3, "no_n": _shrinkage(n, d, lam / n).df[0]},
        given={"n": n, "lam": lam, "d1": d[0], "d2": d[1], "d3": d[2]},
        working={"shift": n * lam} | {f"f{j + 1}": f for j, f in enumerate(shrinkage.factors[0])},
        scene="weak_first",
    )


def condition_after(rng: Generator) -> Numeric:
    (n, lam), large, small = _setting(rng), int(rng.integers(8, 21)), int(rng.integers(1, 4))
    return Numeric(
        _shrinkage(n, [large, small], lam).condition[0],
        slips={"before": (large / small) ** 2, "no_square": (large + n * lam) / (small + n * lam)},
        given={"n": n, "lam": lam, "large": large, "small": small},
        working={"top": large**2 + n * lam, "bottom": small**2 + n * lam},
        scene="four_rows_ridge",
    )


def lam_from_bars(rng: Generator) -> Numeric:
    n, half = _setting(rng)[0], int(rng.integers(2, 7))
    d = sorted({half, *rng.choice(np.arange(1, 13), 4, replace=False).tolist()}, reverse=True)
    factors = _shrinkage(n, d, half**2 / n).factors[0]

    def plot(t: Text) -> Panel:
        x = Axis.of_names([t("shares.tick", d=value) for value in d])
        y = Axis(0, 1, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)})
        marks = [bars(np.arange(len(d)), factors, color="ridge")]
        return Panel(t("shares.title"), t("shares.alt"), x, y, marks)

    return Numeric(
        half**2 / n,
        slips={"no_n": half**2, "no_square": half / n},
        given={"n": n},
        working={"d": half},
        plot=plot,
        scene="weak_first",
    )


def monotone(rng: Generator) -> Select:
    return Select("length", scene="sign_changes")


def svd_bug(rng: Generator) -> Select:
    code = """\
# X and y are centred; minimise SSE/(2n) + lam * ||b||^2 / 2
U, d, Vt = np.linalg.svd(X, full_matrices=False)
kept = d**2 / (d**2 + len(y) * lam)
beta = Vt.T @ (kept * (U.T @ y))"""
    return Select("divide", code=code, scene="weak_first")


def why_weak(rng: Generator) -> Explain:
    return Explain(scene="weak_first")


QUESTIONS = (
    share_kept,
    monotone,
    degrees_of_freedom,
    condition_after,
    lam_from_bars,
    svd_bug,
    why_weak,
)
