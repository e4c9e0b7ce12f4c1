"""Recall questions on proximal gradient."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Panel, Text, bars
from lessons.recall.tasks import Explain, Numeric, Select


def one_iteration(rng: Generator) -> Numeric:
    beta, pull = int(rng.integers(2, 6)), int(rng.integers(1, 5))
    step, lam = float(rng.choice([0.2, 0.25, 0.5])), float(rng.choice([0.4, 0.8, 1.2, 2]))
    state = next(
        rc.proximal_gradient([[1]], [beta + pull], rc.Lasso(), lam, step=step, start=[beta])
    )
    v = state.moved[0]
    return Numeric(
        state.coef[0],
        slips={"no_step": v - lam, "no_prox": v},
        given={"beta": beta, "gradient": -pull, "step": step, "lam": lam},
        working={"v": v, "cut": step * lam},
        scene="two_moves",
    )


def guarantee(rng: Generator) -> Select:
    L, which = int(rng.choice([2, 4, 5, 10])), int(rng.integers(3))
    multiple = float(rng.choice([(0.5, 0.8), (1.5, 1.8), (2.5, 3)][which]))
    return Select(
        ("both", "ista", "neither")[which],
        given={"L": L, "step": multiple / L},
        working={"multiple": multiple},
        scene="too_long",
    )


def rescaled(rng: Generator) -> Numeric:
    L, scale = int(rng.choice([2, 4, 5, 8])), int(rng.choice([2, 5, 10]))
    return Numeric(
        1 / rc.lipschitz([[scale * np.sqrt(L)]]),
        slips={"same": 1 / L, "no_square": 1 / (scale * L)},
        given={"L": L, "scale": scale},
        working={"new": scale**2 * L},
        scene="too_long",
    )


def name_the_prox(rng: Generator) -> Select:
    penalties = {"lasso": rc.Lasso(), "ridge": rc.Ridge(), "non_negative": rc.NonNegativeLasso()}
    name, at = str(rng.choice(list(penalties))), np.arange(6)
    point = rng.permutation([2.5, 1.5, 0.5, -0.5, -2, -3])

    def plot(t: Text) -> Panel:
        marks = [
            bars(at, point, hollow=True, name=t("prox.given")),
            bars(at, penalties[name].prox(point, 1), color="accent", name=t("moves.after_prox")),
        ]
        x = Axis.of_names([str(j + 1) for j in at], t("prox.x"))
        return Panel(t("prox.unknown"), t("prox.alt"), x, Axis(-3.2, 3.2), marks)

    return Select(name, plot=plot, scene="gallery")


def threshold_bug(rng: Generator) -> Select:
    code = """\
# minimise SSE/(2n) + lam * ||beta||_1
for _ in range(1000):
    v = beta + step * X.T @ (y - X @ beta) / len(y)
    beta = np.sign(v) * np.maximum(np.abs(v) - lam, 0)"""
    return Select(
        "cut", code=code, scene="cancel", slip_scenes={"sign": "two_moves", "mean": "too_long"}
    )


def why_dense(rng: Generator) -> Explain:
    return Explain(scene="stream")


QUESTIONS = (one_iteration, guarantee, rescaled, name_the_prox, threshold_bug, why_dense)
