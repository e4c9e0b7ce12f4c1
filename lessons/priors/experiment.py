"""The posterior of one coefficient under priors of many widths, beside the penalised fit."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array
from regcore.data import linear_sample, standardized
from regcore.theory.posterior import Posterior, Prior

TRUTH, NOISE = 1.5, 2.0
WIDTH = 0.5  # of the prior in the story's worked example
SCALES = log_grid(0.05, 5)


@dataclass(frozen=True)
class Settings:
    prior: Prior = "gaussian"
    n: int = 20
    forget_n: bool = False
    seed: int = 0


@dataclass(frozen=True)
class Result:
    """The first axis of an array is the prior's scale, and the last axis of a curve is `slopes`."""

    estimate: float
    posterior: Posterior
    lams: Array
    fitted: Array  # by the solver, which knows nothing of priors
    lams_without_n: Array
    fitted_without_n: Array
    slopes: Array
    loss: Array  # above its minimum
    penalty: Array  # λ·P(β)
    lowest: Array  # loss + penalty at the fitted coefficient


def rows(settings: Settings) -> tuple[Array, Array]:
    sample = linear_sample(settings.n, [TRUTH], noise=NOISE, seed=settings.seed)
    return standardized(sample.X), sample.y


def run(settings: Settings) -> Result:
    (X, y), n, prior = rows(settings), settings.n, settings.prior
    penalty = rc.Ridge() if prior == "gaussian" else rc.Lasso()
    estimate = float(rc.fit(X, y, penalty, 0).coef[0])
    lams = np.array([rc.prior_lam(prior, scale, n=n, noise=NOISE) for scale in SCALES])
    fitted, without_n = rc.path(X, y, penalty, np.append(lams, n * lams)).coefs.reshape(2, -1)
    slopes = even_grid(min(round(estimate, 1), 0) - 1.2, max(round(estimate, 1), 0) + 1.4, 0.01)

    def loss(at: Array) -> Array:
        return (at - estimate) ** 2 / 2  # x is standardised, so s = 1

    def size(at: Array) -> Array:
        return np.array([penalty.value(slope) for slope in at[:, None]])

    return Result(
        estimate,
        rc.slope_posterior(estimate, NOISE / np.sqrt(n), prior, SCALES),
        lams,
        fitted,
        n * lams,
        without_n,
        slopes,
        loss(slopes),
        np.outer(lams, size(slopes)),
        loss(fitted) + lams * size(fitted),
    )


def facts() -> dict[str, float]:
    (X, y), n = rows(Settings()), Settings().n
    lam = rc.prior_lam("gaussian", WIDTH, n=n, noise=NOISE)
    estimate, mode = rc.path(X, y, rc.Ridge(), [0, lam]).coefs[:, 0]
    return {
        "noise": NOISE,
        "truth": TRUTH,
        "n": n,
        "width": WIDTH,
        "lam": lam,
        "estimate": estimate,
        "mode": mode,
        "error": NOISE / np.sqrt(n),
    }
