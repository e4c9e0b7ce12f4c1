"""The fused lasso over a grid of both strengths, and change points on the Nile."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array, Mask
from regcore.data import linear_sample, load

LEVELS, LENGTHS = (0, 2, 0), (10, 8, 10)
TRUTH = np.repeat(LEVELS, LENGTHS)
ROWS, NOISE, FOLDS = 48, 4, 4
KNOWN_LAM = 10

# Each grid repeats itself at every doubling, so many cells share an L1 share and are one path.
STRENGTHS = np.append(0, np.outer(2 ** np.arange(9), [4, 5, 6, 7]).ravel()[:-3] / 80)
COARSE = STRENGTHS[np.r_[0, 1:26:2]]


@dataclass(frozen=True)
class Settings:
    view: str = "known"
    shuffled: bool = False
    seed: int = 5  # the first that is typical, by the rule in the lesson's conditions


@dataclass(frozen=True)
class Grid:
    """Arrays start with an axis of λ₁, then one of λ₂. Where λ₂ = 0 the fit is the lasso."""

    lam1: Array
    lam2: Array
    truth: Array
    coefs: Array
    error: Array  # ‖β − truth‖²
    score: Array  # what chooses the strengths: that error, or the cross-validated MSE

    @property
    def best(self) -> tuple[int, int]:
        i, j = divmod(int(self.score.argmin()), len(self.lam2))
        return i, j

    @property
    def best_lasso(self) -> tuple[int, int]:
        return int(self.score[:, 0].argmin()), 0


@dataclass(frozen=True)
class Nile:
    """Fits have one row per λ₂."""

    years: Array
    flow: Array
    lams: Array
    levels: Array

    @property
    def breaks(self) -> Mask:
        return np.diff(self.levels) != 0

    @property
    def pull(self) -> Array:
        """The running sum of residuals over n, which never leaves ±λ₂."""
        return np.cumsum(self.flow - self.levels, axis=1) / len(self.flow)

    def end_means(self) -> tuple[Array, Array]:
        """The mean flow over the first run of equal levels, and over the last."""
        run = np.cumsum(np.diff(self.levels, prepend=self.levels[:, :1]) != 0, axis=1)
        first, last = run == 0, run == run[:, -1:]
        return first @ self.flow / first.sum(axis=1), last @ self.flow / last.sum(axis=1)


def jumps(coefs: Array) -> Array:
    return np.asarray(np.count_nonzero(np.diff(coefs), axis=-1))


def sample(settings: Settings) -> tuple[Array, Array, Array]:
    """X, y and the true coefficients. Shuffling changes only the order of the columns."""
    data, p = linear_sample(ROWS, TRUTH, noise=NOISE, seed=settings.seed), len(TRUTH)
    rng = np.random.default_rng(settings.seed)
    order = rng.permutation(p) if settings.shuffled else np.arange(p)
    return data.X[:, order], data.y, TRUTH[order]


def _diagonals(lam1: Array, lam2: Array) -> Iterator[tuple[Mask, rc.Penalty, Array]]:
    """The cells that share an L1 share, with their penalty and their λ = λ₁ + λ₂."""
    total = lam1[:, None] + lam2
    share = np.divide(lam1[:, None], total, out=np.ones_like(total), where=total > 0)
    for a in np.unique(share):
        yield share == a, rc.Lasso() if a == 1 else rc.FusedLasso(a), total[share == a]


def run(settings: Settings) -> Grid:
    X, y, truth = sample(settings)
    validated, folds = settings.view == "validated", rc.k_folds(ROWS, FOLDS)
    lam1, lam2 = (COARSE, COARSE) if validated else (STRENGTHS[:-4], STRENGTHS)
    coefs, mse = np.empty((len(lam1), len(lam2), len(truth))), np.empty((len(lam1), len(lam2)))
    for cells, penalty, lams in _diagonals(lam1, lam2):
        coefs[cells] = rc.path(X, y, penalty, lams).coefs
        if validated:
            mse[cells] = rc.cross_validate(X, y, penalty, folds, lams).mean
    error = ((coefs - truth) ** 2).sum(axis=-1)
    return Grid(lam1, lam2, truth, coefs, error, mse if validated else error)


def nile() -> Nile:
    """With X = I and no intercept, the whole fit is one call of the prox."""
    data, lams = load("nile"), log_grid(0.1, 100)
    levels = [rc.FusedLasso().prox(data.y, len(data.y) * lam) for lam in lams]
    return Nile(data.X[:, 0], data.y, lams, np.array(levels))


def facts() -> dict[str, float]:
    data = load("nile")
    flow = data.y
    levels = rc.FusedLasso().prox(flow, len(flow) * KNOWN_LAM)
    first = levels == levels[0]
    return {
        "n": ROWS,
        "p": len(TRUTH),
        "noise": NOISE,
        "folds": FOLDS,
        "lam": KNOWN_LAM,
        "year": data.X[first, 0].max(),
        "years": first.sum(),
        "all_years": len(flow),
        "shift": flow[first].mean() - levels[0],
        "fitted_drop": levels[0] - levels[-1],
        "mean_drop": flow[first].mean() - flow[~first].mean(),
    }
