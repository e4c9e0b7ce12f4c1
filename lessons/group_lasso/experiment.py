"""Groups along the path, a race between groups of noise, and right groups against wrong."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array
from regcore.data import linear_sample, standardized

ROWS, LEVELS = 150, 5
NAMES, SIZES = ("sector", "value", "momentum", "region", "quality"), (LEVELS, 3, 1, LEVELS, 3)
GROUPS = np.repeat(np.arange(len(SIZES)), SIZES)
TEAMS = rc.GroupLasso(GROUPS)
TRUTH = (0.7, 0.15, 0, -0.15, -0.7, 0.5, -0.3, 0, 0.25) + (0,) * 8

RACE_ROWS, RACE_SIZES, RACES = 40, (1, 3, 6, 12), 2000
POWERS = even_grid(0, 1, 0.025)

SQUARE_ROWS, SIDE = 50, 6
RIGHT, WRONG = np.divmod(np.arange(SIDE**2), SIDE)
SQUARE_TRUTH = (0.6, -0.6) * (SIDE // 2) + (0,) * (SIDE**2 - SIDE)

PAIR, PAIR_LAM = (3, 4), 2


@dataclass(frozen=True)
class Settings:
    view: str = "teams"
    seed: int = 2  # the first that is typical, by the rule in the lesson's conditions


@dataclass(frozen=True)
class Fits:
    """One row per λ."""

    lams: Array
    coefs: Array
    intercepts: Array

    def error(self, truth: tuple[float, ...]) -> Array:
        """The test error, on new rows of independent N(0, 1) columns and noise."""
        return 1 + self.intercepts**2 + np.square(self.coefs - truth).sum(axis=1)


@dataclass(frozen=True)
class Race:
    """One row per power of the size that serves as weight, and one column per group."""

    weights: Array
    entry: Array  # the 10%, 50% and 90% points of ‖c_g‖/w_g, along a first axis
    first: Array  # the share of samples in which the group enters first


def _fits(X: Array, y: Array, penalty: rc.Penalty, lams: Array) -> Fits:
    path = rc.path(X, y, penalty, lams)
    if not path.converged:
        raise RuntimeError(f"{penalty} is not certified along the whole path")
    return Fits(lams, path.coefs, path.intercepts)


def stocks(seed: int) -> tuple[Array, Array]:
    """Two categories with a column per level, two cubics and a plain column."""
    rng = np.random.default_rng(seed)
    sector, region = (np.eye(LEVELS)[rng.permutation(ROWS) % LEVELS] for _ in range(2))
    value, momentum, quality = rng.uniform(-1, 1, (3, ROWS, 1))
    X = standardized(
        np.hstack([sector, value ** [1, 2, 3], momentum, region, quality ** [1, 2, 3]])
    )
    return X, X @ TRUTH + rng.normal(size=ROWS)


def teams(seed: int, rival: rc.Penalty) -> tuple[Fits, Fits]:
    """The group lasso and another penalty, on the same rows."""
    X, y = stocks(seed)
    lams = log_grid(0.01, 1.6)
    return _fits(X, y, TEAMS, lams), _fits(X, y, rival, lams)


def members(fits: Fits) -> Array:
    """How many coefficients of each group are not zero."""
    return TEAMS.sums((fits.coefs != 0).astype(float))


def race(seed: int) -> Race:
    """On pure noise. The first group to enter has the largest ‖c_g‖/w_g, so nothing is solved."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(RACES, RACE_ROWS, sum(RACE_SIZES)))
    y = rng.normal(size=(RACES, RACE_ROWS))
    c = np.einsum("sij,si->sj", X, y - y.mean(axis=1, keepdims=True)) / RACE_ROWS
    pull = rc.GroupLasso(np.repeat(RACE_SIZES, RACE_SIZES)).norms(c)
    weights = np.power(RACE_SIZES, POWERS[:, None])
    winner = (pull / weights[:, None]).argmax(axis=2)
    first = (winner[..., None] == np.arange(len(RACE_SIZES))).mean(axis=1)
    return Race(weights, np.quantile(pull, (0.1, 0.5, 0.9), axis=0)[:, None] / weights, first)


def groupings(seed: int) -> dict[str, Fits]:
    """The true columns fill one of the right groups, and fall one to each of the wrong."""
    sample, lams = linear_sample(SQUARE_ROWS, SQUARE_TRUTH, seed=seed), log_grid(0.025, 1)
    penalties = {"right": rc.GroupLasso(RIGHT), "wrong": rc.GroupLasso(WRONG), "lasso": rc.Lasso()}
    return {name: _fits(sample.X, sample.y, penalty, lams) for name, penalty in penalties.items()}


def pair(lams: Array) -> tuple[Array, Array]:
    """The group lasso and the lasso on two orthonormal columns, with one row per λ."""
    pull = np.array(PAIR, dtype=float)
    group = [rc.GroupLasso([0, 0], [1]).prox(pull, lam) for lam in lams]
    return np.array(group), np.array([rc.soft_threshold(pull, lam) for lam in lams])


def facts() -> dict[str, float]:
    [shrunk], _ = pair(np.array([PAIR_LAM]))
    return {
        "rows": ROWS,
        "levels": LEVELS,
        "side": SIDE,
        "square_rows": SQUARE_ROWS,
        "races": RACES,
        "lam": PAIR_LAM,
        "c1": PAIR[0],
        "c2": PAIR[1],
        "length": float(np.linalg.norm(PAIR)),
        "left": float(np.linalg.norm(shrunk)),
        "b1": shrunk[0],
        "b2": shrunk[1],
    }
