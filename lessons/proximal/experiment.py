"""Proximal gradient: its two moves, the prox alone, a race of step lengths, and a stream."""

import inspect
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid
from regcore.arrays import Array
from regcore.data import linear_sample, standardized

PENALTIES = ("lasso", "ridge", "group", "fused", "non_negative")
GALLERY = ("lasso", "ridge", "non_negative", "fused")
ROUNDING = 1e-12

# Two rows are enough to make XᵀX/n exactly GRAM.
GRAM, LEAST_SQUARES, START = [[1, 0.6], [0.6, 1]], [2, -0.2], [1, 2.5]
MOVES_LAM, MOVES_STEP, MOVES = 0.8, 0.4, 40

POINT, GROUP_SIZE = [1.9, 1.5, 2.2, 0.4, -0.3, 0.5, -1.4, -0.5, -1.8], 3
THRESHOLDS = even_grid(0, 2, 0.1)

TRUTH = [2, 0, 0, -1.5, 0, 0, 1, 0, 0, 0, 0, 0]
RACE_ROWS, RACE_CORRELATION, ITERATIONS = 100, 0.95, 250
STEPS = even_grid(0.5, 2.2, 0.1)  # in units of 1/L

STREAM_ROWS, STREAM_LAM, STREAM_STEP, DECAY, UPDATES = 1000, 0.2, 0.1, 0.03, 200
BATCHES = np.array([2.0**k for k in range(1, 10)])


@dataclass(frozen=True)
class Settings:
    view: str = "moves"
    penalty: str = "lasso"
    lam: float = 0.01
    decay: bool = False
    seed: int = 0


def penalty_of(name: str, p: int) -> rc.Penalty:
    return {
        "lasso": rc.Lasso(),
        "ridge": rc.Ridge(),
        "group": rc.GroupLasso(np.arange(p) // GROUP_SIZE),
        "fused": rc.FusedLasso(),
        "non_negative": rc.NonNegativeLasso(),
    }[name]


@dataclass(frozen=True)
class Moves:
    """One row for each iteration."""

    origin: Array
    moved: Array
    coef: Array
    objective: Array
    best: Array
    minimum: float


def moves(name: str) -> Moves:
    X, penalty = np.sqrt(2) * np.linalg.cholesky(GRAM).T, penalty_of(name, 2)
    y = X @ LEAST_SQUARES
    solver = rc.proximal_gradient(X, y, penalty, MOVES_LAM, step=MOVES_STEP, start=START)
    origin, moved, coef = np.stack([(s.origin, s.moved, s.coef) for s in islice(solver, MOVES)], 1)
    best = rc.fit(X, y, penalty, MOVES_LAM, intercept=False).coef
    report = rc.diagnose(X, y, penalty, MOVES_LAM, np.vstack([coef, best]), intercept=False)
    return Moves(origin, moved, coef, report.objective[:-1], best, report.objective[-1])


def proxes(name: str, points: Array) -> Array:
    """The prox of each point (second axis) at each threshold (first axis)."""
    penalty = penalty_of(name, points.shape[1])
    return np.array([[penalty.prox(point, cut) for point in points] for cut in THRESHOLDS])


def _sample(n: int, correlation: float, seed: int) -> tuple[Array, Array]:
    sample = linear_sample(n, TRUTH, correlation=correlation, seed=seed)
    return standardized(sample.X), sample.y - sample.y.mean()


@dataclass(frozen=True)
class Race:
    objective: Array  # by step length, solver (ISTA, FISTA) and iteration, from zero
    minimum: float
    lipschitz: float

    @property
    def excess(self) -> Array:
        return np.maximum(self.objective - self.minimum, ROUNDING)

    @property
    def rises(self) -> Array:
        return np.asarray((np.diff(self.objective) > ROUNDING).sum(axis=-1))

    @property
    def catch_up(self) -> int:
        """At the first step length, the iterations that FISTA needs to get where ISTA ends."""
        ista, fista = self.excess[0]
        return int(np.argmax(fista <= ista[-1]))


def race(lam: float, seed: int, steps: Array = STEPS) -> Race:
    (X, y), lasso = _sample(RACE_ROWS, RACE_CORRELATION, seed), rc.Lasso()
    L, coefs = rc.lipschitz(X), np.zeros((len(steps), 2, ITERATIONS + 1, len(TRUTH)))
    for i, fast in np.ndindex(len(steps), 2):
        step = float(steps[i]) / L
        solver = rc.proximal_gradient(X, y, lasso, lam, step=step, accelerate=bool(fast))
        coefs[i, fast, 1:] = [state.coef for state in islice(solver, ITERATIONS)]
    rows = np.vstack([coefs.reshape(-1, len(TRUTH)), rc.fit(X, y, lasso, lam).coef])
    objective = rc.diagnose(X, y, lasso, lam, rows).objective
    return Race(objective[:-1].reshape(coefs.shape[:-1]), objective[-1], L)


@dataclass(frozen=True)
class Stream:
    coefs: Array  # by batch size, update (from zero) and column
    best: Array
    objective: Array  # of each last iterate, on all the rows
    minimum: float

    @property
    def distance(self) -> Array:
        return np.asarray(np.linalg.norm(self.coefs[:, -1] - self.best, axis=1))


def stream(decay: bool, seed: int, sizes: Array = BATCHES) -> Stream:
    (X, y), lasso = _sample(STREAM_ROWS, 0, seed), rc.Lasso()
    coefs = np.zeros((len(sizes), UPDATES + 1, len(TRUTH)))
    for i, size in enumerate(sizes):
        draws = np.random.default_rng([seed, 1]).integers(STREAM_ROWS, size=(UPDATES, int(size)))
        batches = ((X[rows], y[rows]) for rows in draws)
        solver = rc.online_proximal(
            batches, lasso, STREAM_LAM, step=STREAM_STEP, decay=DECAY * decay
        )
        coefs[i, 1:] = [state.coef for state in solver]
    best = rc.fit(X, y, lasso, STREAM_LAM).coef
    objective = rc.diagnose(X, y, lasso, STREAM_LAM, np.vstack([coefs[:, -1], best])).objective
    return Stream(coefs, best, objective[:-1], objective[-1])


@cache
def facts() -> dict[str, str | float]:
    run, opening = moves("lasso"), Settings()
    return {
        "step": MOVES_STEP,
        "lam": MOVES_LAM,
        "cut": MOVES_STEP * MOVES_LAM,
        "wrong_lam": MOVES_LAM / MOVES_STEP,
        "start": START[1],
        "moved": run.moved[0, 1],
        "pulled": run.coef[0, 1],
        "zero_from": int(np.argmax(run.coef[:, 1] == 0)) + 1,
        "best": run.best[0],
        "lifted": run.moved[-1, 0],
        "nudged": run.moved[-1, 1],
        "iterations": ITERATIONS,
        "catch_up": race(opening.lam, opening.seed, np.ones(1)).catch_up,
        "source": inspect.getsource(rc.NonNegativeLasso).strip(),
        "correlation": RACE_CORRELATION,
        "rows": STREAM_ROWS,
    }
