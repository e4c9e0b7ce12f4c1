"""Ridge along a grid of λ, seen direction by direction and coefficient by coefficient."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array, Mask
from regcore.data import FACTORS, linear_sample, load, standardized

ROWS, TRUTH = 60, (1.0, 0.1)
LAM = 0.4  # of the story's worked example
FOUR_X, FOUR_Y = [[1, 1], [1, 1.01], [1, 0.99], [1, 1]], [2, 2.05, 1.97, 2]


@dataclass(frozen=True)
class Settings:
    data: str = "factors"
    correlation: float = 0.9
    seed: int = 0


@dataclass(frozen=True)
class Result:
    """Arrays with a first axis of λ start at λ = 0, which is least squares."""

    X: Array
    names: tuple[str, ...]
    lams: Array
    shrinkage: rc.Shrinkage
    coefs: Array
    norm: Array
    spread: Array  # the farthest that any prediction lies from the intercept

    @property
    def flipped(self) -> Mask:
        return self.coefs * self.coefs[0] < 0

    @property
    def grown(self) -> Mask:
        return np.abs(self.coefs) > np.abs(self.coefs[0])


def run(settings: Settings) -> Result:
    X, y, names, lowest = _data(settings)
    lams, intercept = np.append(0, log_grid(lowest, 1000)), settings.data != "four_rows"
    path = rc.path(X, y, rc.Ridge(), lams, intercept=intercept)
    return Result(
        X,
        names,
        lams,
        rc.svd_shrinkage(X, lams, intercept=intercept),
        path.coefs,
        np.linalg.norm(path.coefs, axis=1),
        np.abs(path.coefs @ X.T).max(axis=1),
    )


def _data(settings: Settings) -> tuple[Array, Array, tuple[str, ...], float]:
    """X, y, the columns' names, and a λ so small that ridge is still nearly least squares."""
    if settings.data == "four_rows":
        return np.array(FOUR_X), np.array(FOUR_Y), ("β₁", "β₂"), 1e-7
    if settings.data == "diabetes":
        diabetes = load("diabetes")
        return standardized(diabetes.X), diabetes.y, diabetes.names, 1e-4
    sample = linear_sample(ROWS, TRUTH, correlation=settings.correlation, seed=settings.seed)
    return standardized(sample.X), sample.y, FACTORS[:2], 1e-4


@cache
def facts() -> dict[str, float]:
    diabetes = run(Settings(data="diabetes"))
    samples = [rc.svd_shrinkage(_data(Settings(seed=seed))[0], [LAM]) for seed in range(20)]
    (strong_d, weak_d), (strong, weak) = samples[0].singular_values, samples[0].factors[0]
    weakest = [sample.factors[0, -1] for sample in samples]
    return {
        "flips": int(diabetes.flipped.any(axis=0).sum()),
        "columns": len(diabetes.names),
        "n": ROWS,
        "lam": LAM,
        "shift": ROWS * LAM,
        "strong_d": strong_d,
        "weak_d": weak_d,
        "strong": strong,
        "weak": weak,
        "df": strong + weak,
        "least": min(weakest),
        "most": max(weakest),
    }
