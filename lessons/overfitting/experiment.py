"""Polynomials through a day's noisy temperature readings, with and without a penalty."""

from dataclasses import dataclass, field

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike

import regcore as rc
from lessons.kit.grids import log_grid
from lessons.kit.points import Placed
from regcore.arrays import Array

FIRST, LAST, NOISE, NEW_READINGS = 6, 20, 1.5, 100
HOURS = np.arange(FIRST, LAST + 1.0)
TIMES = np.linspace(FIRST, LAST, 113)  # where curves are drawn
TOP = len(HOURS) - 1  # the degree that passes through every reading
DEGREES, LAMS = np.arange(1.0, TOP + 1), np.append(0, log_grid(1e-6, 10, 5))
MODEST, RIDGE_LAM, LASSO_LAM = 4, 0.0025, 0.025
PENALTIES = {"least_squares": rc.Ridge(), "ridge": rc.Ridge(), "lasso": rc.Lasso()}
SEEDS, TYPICAL = 100, 79  # the seed whose errors lie nearest to the medians over all seeds


@dataclass(frozen=True)
class Settings:
    view: str = "curve"
    penalty: str = "ridge"
    fresh: bool = False
    seed: int = TYPICAL
    points: Placed = field(default_factory=Placed)


@dataclass(frozen=True)
class Readings:
    x: Array
    y: Array


@dataclass(frozen=True)
class Fits:
    """Each array's first axes are the degree and λ."""

    coefs: Array  # NaN beyond the degree
    curves: Array
    train: Array
    test: Array


def truth(hours: Array) -> Array:
    return 18 - 6 * np.cos(np.pi * (hours - FIRST) / 8)


def readings(seed: int, points: Placed | None = None) -> Readings:
    if points:
        return Readings(*np.array(points.pairs).T)
    noise = np.random.default_rng([seed, 0]).normal(0, NOISE, len(HOURS))
    return Readings(HOURS, (truth(HOURS) + noise).round(1))


def new_readings(seed: int) -> Readings:
    rng = np.random.default_rng([seed, 1])
    hours = rng.uniform(FIRST, LAST, NEW_READINGS)
    return Readings(hours, truth(hours) + rng.normal(0, NOISE, NEW_READINGS))


def shapes(hours: Array) -> Array:
    """Legendre polynomials, the kth divided by k so that a wigglier shape costs more."""
    return legvander((2 * hours - FIRST - LAST) / (LAST - FIRST), TOP)[:, 1:] / DEGREES


def run(old: Readings, new: Readings, penalty: str, degrees: ArrayLike, lams: ArrayLike) -> Fits:
    degrees, lams = np.atleast_1d(degrees), np.atleast_1d(lams)
    X, X_new, X_drawn = np.split(
        shapes(np.concatenate([old.x, new.x, TIMES])), np.cumsum([len(old.x), len(new.x)])
    )
    centre, mean = X.mean(axis=0), old.y.mean()
    coefs = np.zeros((len(degrees), len(lams), TOP))
    for row, degree in zip(coefs, degrees.astype(int), strict=True):
        # Rounding must not pass for a difference between points that share one time.
        if np.ptp(old.x) == 0:
            continue
        if (lams == 0).any():
            row[lams == 0, :degree] = np.linalg.lstsq(
                (X - centre)[:, :degree], old.y - mean, rcond=1e-10
            )[0]
        if (lams > 0).any():
            path = rc.path(X[:, :degree], old.y, PENALTIES[penalty], lams[lams > 0])
            row[lams > 0, :degree] = path.coefs

    def predicted(columns: Array) -> Array:
        return mean + coefs @ (columns - centre).T

    return Fits(
        np.where(degrees[:, None, None] >= DEGREES, coefs, np.nan),
        predicted(X_drawn),
        ((predicted(X) - old.y) ** 2).mean(axis=-1).round(9),
        ((predicted(X_new) - new.y) ** 2).mean(axis=-1),
    )


def nudged() -> Placed:
    """The opening readings, with the middle one a degree warmer."""
    old = readings(TYPICAL)
    y = (old.y + (old.x == np.median(HOURS))).round(1)
    return Placed(tuple(zip(old.x.tolist(), y.tolist(), strict=True)))


def facts() -> dict[str, float]:
    old, new = readings(TYPICAL), new_readings(TYPICAL)
    ridge = run(old, new, "ridge", [MODEST, TOP], [0, RIDGE_LAM])
    lasso = run(old, new, "lasso", TOP, LASSO_LAM)
    return {
        "n": len(HOURS),
        "top": TOP,
        "new": NEW_READINGS,
        "modest": MODEST,
        "noise": NOISE,
        "floor": NOISE**2,
        "seeds": SEEDS,
        "lam": RIDGE_LAM,
        "lasso_lam": LASSO_LAM,
        "modest_test": ridge.test[0, 0],
        "wild_test": ridge.test[1, 0],
        "ridge_train": ridge.train[1, 1],
        "ridge_test": ridge.test[1, 1],
        "wild_largest": np.abs(ridge.coefs[1, 0]).max(),
        "wild_charge": RIDGE_LAM * (ridge.coefs[1, 0] ** 2).sum() / 2,
        "ridge_total": (ridge.train[1, 1] + RIDGE_LAM * (ridge.coefs[1, 1] ** 2).sum()) / 2,
        "zeros": int((lasso.coefs == 0).sum()),
    }
