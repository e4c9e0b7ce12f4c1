"""One λ typed into several libraries, and three harmless-looking changes to the data."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array
from regcore.data import linear_sample, near_twins, standardized

# The convention that each option stands for, and the L1 share that it is shown with.
LIBRARIES = {
    "ridge": ("sklearn.Ridge", 0),
    "lasso": ("sklearn.Lasso", 1),
    "glmnet": ("glmnet.gaussian", 0),
    "sse": ("sse", 1),
}
PEERS = ("sse", "sklearn.Ridge", "sklearn.Lasso", "glmnet.gaussian", "MASS.lm.ridge", "statsmodels")
MEANT = 2  # the λ of the story's worked example
CHECK_LAM = 0.05  # here the fit is given in full, to check a solver of one's own against
CHECK_DIGITS = {0: 10, 1: 8}  # by L1 share

# The changes to the data are made to one sample, and fitted by ridge at one λ.
ROWS, TRUTH, LAM = 60, (1.5, 1.0, 0.5), 1.0
OFF_CENTRE = 1.0  # the mean of each column that is not centred
CASES = ((False, True), (False, False), (True, True), (True, False))  # β₀ penalised, X centred


@dataclass(frozen=True)
class Settings:
    view: str = "copy"
    library: str = "ridge"


@dataclass(frozen=True)
class Typed:
    """What a library fits when these numbers are typed into it. One row per λ."""

    numbers: Array
    acts_as: Array  # in the course's convention
    coefs: Array
    objective: Array  # the course's, at the λ that was meant


@dataclass(frozen=True)
class Copying:
    lams: Array
    l1_ratio: int
    factors: dict[str, float]  # what each library that has this penalty multiplies λ by
    converted: Typed
    copied: Typed


def copying(library: str) -> Copying:
    (name, a), twins, lams = LIBRARIES[library], near_twins(), log_grid(0.001, 100)
    X, y, penalty = twins.X, twins.y, rc.Lasso() if a else rc.Ridge()
    factors = {
        peer: rc.convert(1, a, target=peer, n=len(y), y_sd=float(y.std())).value
        for peer in PEERS
        if rc.CONVENTIONS[peer].only_ratio in (None, a)
    }

    def typed(numbers: Array, acts_as: Array) -> Typed:
        path = rc.path(X, y, penalty, acts_as)
        loss = ((y - path.predict(X)) ** 2).mean(axis=1) / 2
        sizes = np.array([penalty.value(coef) for coef in path.coefs])
        return Typed(numbers, acts_as, path.coefs, loss + lams * sizes)

    factor = factors[name]
    return Copying(lams, a, factors, typed(lams * factor, lams), typed(lams, lams / factor))


@cache
def sample() -> tuple[Array, Array]:
    rows = linear_sample(ROWS, TRUTH, correlation=0, seed=0)
    return standardized(rows.X), rows.y


@dataclass(frozen=True)
class Penalising:
    """The coefficients, one row per λ. The first row is least squares."""

    lams: Array
    ridge: Array
    lasso: Array


def penalising() -> Penalising:
    (X, y), lams = sample(), even_grid(0, 2, 0.02)
    return Penalising(lams, *(rc.path(X, y, P, lams).coefs for P in (rc.Ridge(), rc.Lasso())))


@dataclass(frozen=True)
class Repeating:
    """One row per number of copies. The two settings agree on a single copy."""

    copies: Array
    alpha: float
    alpha_acts_as: Array
    fixed_lam: Array
    fixed_alpha: Array


def repeating() -> Repeating:
    (X, y), copies = sample(), range(1, 11)
    alpha = rc.convert(LAM, target="sklearn.Ridge", n=ROWS).value
    acts_as = [rc.convert(alpha, source="sklearn.Ridge", n=ROWS * k).value for k in copies]
    coefs = np.array(
        [
            rc.path(np.tile(X, (k, 1)), np.tile(y, k), rc.Ridge(), [LAM, lam]).coefs
            for k, lam in zip(copies, acts_as, strict=True)
        ]
    )
    return Repeating(np.array(copies, float), alpha, np.array(acts_as), coefs[:, 0], coefs[:, 1])


@dataclass(frozen=True)
class Shifting:
    """Indexed by the amount added to y, then by the case in `CASES`."""

    shifts: Array
    intercepts: Array
    slopes: Array
    residual_mean: Array

    @property
    def moved(self) -> Array:
        return np.asarray(np.abs(self.slopes - self.slopes[0]).max(axis=-1))


def shifting() -> Shifting:
    (X, y), shifts = sample(), even_grid(0, 1000, 10)
    fits, residual_means = [], []
    for penalised, centred in CASES:
        columns = X if centred else X + OFF_CENTRE
        # Ridge is linear in y, so two fits give every shift.
        base, step = (_ridge_with_intercept(columns, v, penalised) for v in (y, np.ones(ROWS)))
        fits.append(base + np.outer(shifts, step))
        residual_means.append(y.mean() + shifts - fits[-1] @ np.append(1, columns.mean(axis=0)))
    every = np.stack(fits, axis=1)
    return Shifting(shifts, every[..., 0], every[..., 1:], np.stack(residual_means, axis=1))


def _ridge_with_intercept(X: Array, y: Array, penalised: bool) -> Array:
    if penalised:  # as happens when a column of ones is treated like any other
        return rc.fit(np.c_[np.ones(len(y)), X], y, rc.Ridge(), LAM, intercept=False).coef
    fit = rc.fit(X, y, rc.Ridge(), LAM)
    return np.append(fit.intercept, fit.coef)


@dataclass(frozen=True)
class Rescaling:
    """Indexed by the factor on x₁, then by least squares, standardised ridge and raw ridge."""

    units: Array
    slope: Array  # of x₁, in its new unit
    predictions: Array

    @property
    def effect(self) -> Array:
        """The slope of x₁ in its original unit."""
        return self.slope * self.units[:, None]

    @property
    def before(self) -> Array:
        return np.asarray(self.predictions[self.units == 1][0])

    @property
    def moved(self) -> Array:
        return np.asarray(np.abs(self.predictions - self.before).max(axis=-1))


def rescaling() -> Rescaling:
    (X, y), units = sample(), log_grid(0.03, 30, per_decade=10)
    slopes, predictions = [], []
    for unit in units:
        columns = X * [unit, 1, 1]
        raw = rc.path(columns, y, rc.Ridge(), [0, LAM])
        scaled = rc.fit(columns, y, rc.Ridge(), LAM, standardize=True)
        coefs = np.array([raw.coefs[0], scaled.coef, raw.coefs[1]])
        slopes.append(coefs[:, 0])
        predictions.append(y.mean() + coefs @ columns.T)  # the columns are centred
    return Rescaling(units, np.array(slopes), np.array(predictions))


def facts() -> dict[str, float]:
    n, lam = 80, 0.1
    return {
        "rows": ROWS,
        "meant": MEANT,
        "needed": rc.convert(MEANT, target="sklearn.Ridge", n=ROWS).value,
        "n": n,
        "lam": lam,
        "alpha": rc.convert(lam, target="sklearn.Ridge", n=n).value,
        "acts_as": rc.convert(lam, source="sklearn.Ridge", n=n).value,
    }
