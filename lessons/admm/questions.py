"""Recall questions on ADMM, and on fitting across machines."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.admm.experiment import LOOSE, sent_by_consensus
from lessons.kit import Axis, Line, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select


def z_update(rng: Generator) -> Numeric:
    x, u = int(rng.integers(12, 30)) / 10, int(rng.integers(1, 6)) / 10
    lam, rho = float(rng.choice([0.2, 0.4, 0.6])), float(rng.choice([0.5, 2, 4]))

    def shrunk(value: float, cut: float) -> float:
        return float(rc.Lasso().prox(np.array([value]), cut)[0])

    return Numeric(
        shrunk(x + u, lam / rho),
        slips={"no_rho": shrunk(x + u, lam), "no_u": shrunk(x, lam / rho)},
        given={"x": x, "u": u, "lam": lam, "rho": rho},
        working={"total": x + u, "cut": lam / rho},
        scene="steps",
    )


def raise_rho(rng: Generator) -> Select:
    return Select("speed", scene="speed")


def summed_lam(rng: Generator) -> Numeric:
    n, lam = int(rng.choice([200, 500, 800, 3000])), float(rng.choice([0.02, 0.05, 0.1, 0.3]))
    return Numeric(
        2 * n * lam,
        slips={"copied": lam, "old_n": n * lam},
        given={"n": n, "lam": lam},
        working={"rows": 2 * n},
        scene="scale",
    )


def balance(rng: Generator) -> Select:
    right, rounds = str(rng.choice(["up", "down"])), np.arange(1, 21)
    large = rng.uniform(0.5, 2) * 0.97**rounds
    small = large / rng.uniform(200, 900)
    primal, dual = (large, small) if right == "up" else (small, large)

    def plot(t: Text) -> Panel:
        marks = [
            Line(rounds, primal, t("primal")),
            Line(rounds, dual, t("dual"), color="accent", dash="dashed"),
        ]
        x, y = Axis(0, 20, t("round")), Axis.around(primal, dual, log=True)
        return Panel(t("residuals.title"), t("residuals.alt"), x, y, marks)

    return Select(right, plot=plot, scene="adapt")


def traffic(rng: Generator) -> Numeric:
    p, workers, rounds = (int(rng.choice(c)) for c in ([20, 50, 300], [3, 4, 8], [10, 25, 40]))
    sent = int(sent_by_consensus(np.array(workers), np.array(rounds), p))
    return Numeric(
        sent,
        slips={"one_way": sent // 2, "once": sent // rounds},
        exact=True,
        given={"p": p, "workers": workers, "rounds": rounds, "n": 1000 * int(rng.integers(5, 90))},
        scene="consensus",
    )


def stopping_bug(rng: Generator) -> Select:
    code = """\
while True:  # factor is the Cholesky factor of X.T @ X / n + rho * I
    x = cho_solve(factor, X.T @ y / n + rho * (z - w))
    z = soft_threshold(x + w, lam / rho)
    w = w + x - z
    if np.linalg.norm(x - z) < 0.01:
        return z"""
    return Select(
        "dual", code=code, scene="stop", slip_scenes=dict.fromkeys(("x", "factor", "cut"), "steps")
    )


def when_to_stop(rng: Generator) -> Select:
    rho, moved = int(rng.choice([50, 100, 200])), int(rng.integers(4, 9)) / 1000
    return Select(
        "go_on",
        given={"rho": rho, "tol": LOOSE, "primal": int(rng.integers(1, 4)) / 1000, "moved": moved},
        working={"dual": rho * moved},
        scene="stop",
    )


def why_exact(rng: Generator) -> Explain:
    return Explain(scene="moments")


QUESTIONS = (
    z_update,
    raise_rho,
    summed_lam,
    balance,
    traffic,
    stopping_bug,
    when_to_stop,
    why_exact,
)
