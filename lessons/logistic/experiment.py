"""Penalised logistic fits along a grid of λ, on simulated stocks that beat a benchmark or lag."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array, Mask
from regcore.losses.logistic import log_loss

TRUTH, TRUE_INTERCEPT, FOLDS = (2.5, 2.0), -2.0, 5
L1_SHARES = {"lasso": 1.0, "elastic_net": 0.5, "ridge": 0.0}


@dataclass(frozen=True)
class Settings:
    view: str = "overlap"
    penalty: str = "lasso"
    seed: int = 0

    @property
    def shape(self) -> tuple[int, int]:
        return (200, 30) if self.view == "folds" else (60, 2)


@dataclass(frozen=True)
class Fits:
    """One row per λ."""

    path: rc.Path
    probabilities: Array
    loss: Array
    wrong: Array  # the share of training rows with the wrong label
    norm: Array
    non_zero: Array


@dataclass(frozen=True)
class Result:
    X: Array
    y: Mask
    lams: Array
    lam_max: float  # infinite for ridge
    fits: Fits
    copied: Fits | None  # what scikit-learn fits when given C = 1/λ
    cv: rc.CrossValidation | None

    @property
    def base_rate(self) -> float:
        return float(self.y.mean())

    @property
    def sklearn_c(self) -> Array:
        one = rc.convert(1, 1, target="sklearn.LogisticRegression", n=len(self.y)).value
        return one / self.lams


def stocks(settings: Settings) -> tuple[Array, Mask]:
    """Only the first two columns matter. Logistic noise makes the logistic model true."""
    rng = np.random.default_rng(settings.seed)
    X = rng.normal(size=settings.shape)
    noise = 0 if settings.view == "separable" else rng.logistic(size=len(X))
    return X, TRUE_INTERCEPT + X[:, :2] @ TRUTH + noise > 0


def run(settings: Settings) -> Result:
    (X, y), penalty = stocks(settings), rc.ElasticNet(L1_SHARES[settings.penalty])
    ridge = settings.penalty == "ridge"
    lowest = 1e-5 if settings.view == "separable" else 1e-3
    lams = log_grid(lowest, 100 if ridge else 2, 10)

    def fits(grid: Array) -> Fits:
        path = rc.path(X, y, penalty, grid, loss="logistic")
        return Fits(
            path,
            path.predict_proba(X),
            log_loss(path.scores(X), y.astype(float)),
            (path.predict(X) != y).mean(axis=1),
            np.linalg.norm(path.coefs, axis=1),
            np.count_nonzero(path.coefs, axis=1),
        )

    copied = fits(lams / len(y)) if settings.view == "sklearn" else None
    cv = None
    if settings.view == "folds":
        folds = rc.k_folds(len(y), FOLDS, seed=0)
        cv = rc.cross_validate(X, y, penalty, folds, lams, loss="logistic")
    lam_max = None if ridge else rc.lam_max(X, y, penalty, loss="logistic")
    return Result(X, y, lams, np.inf if lam_max is None else lam_max, fits(lams), copied, cv)


def contours(path: rc.Path, probabilities: tuple[float, ...], reach: float) -> Array:
    """The ends of the line on which each probability is predicted: λ × line × end × column.

    With both coefficients at zero there is no such line, and the ends are NaN.
    """
    levels = np.log(np.divide(probabilities, np.subtract(1, probabilities)))
    norm = np.linalg.norm(path.coefs, axis=1, keepdims=True)
    norm[norm == 0] = np.nan
    across = (path.coefs / norm)[:, None, None]
    distance = ((levels - path.intercepts[:, None]) / norm)[..., None, None]
    along = across[..., ::-1] * [-1, 1]
    ends: Array = distance * across + np.array([[-reach], [reach]]) * along
    return ends


@cache
def facts() -> dict[str, float]:
    (_, y), many = stocks(Settings()), run(Settings("folds"))
    assert many.cv
    best = int(many.cv.mean.argmin())
    return {
        "folds": FOLDS,
        "share": L1_SHARES["elastic_net"],
        "n": len(y),
        "rate": y.mean(),
        "right_cost": -np.log(0.9),
        "wrong_cost": -np.log(0.1),
        "at_two": 1 / (1 + np.exp(-2)),
        "p": many.X.shape[1],
        "best": many.lams[best],
        "kept": many.fits.non_zero[best],
        "least": many.cv.mean[best],
        "weakest": many.cv.mean[0],
        "base": many.cv.mean[-1],
    }
