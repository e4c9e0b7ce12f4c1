"""The posterior of one slope, for y = xβ + Gaussian noise whose variance σ² is known.

The likelihood is a Gaussian around the least-squares estimate, with standard error σ/‖x‖.
The prior is N(0, scale²) or Laplace, with the density exp(−|β|/scale)/(2·scale).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen
from regcore.penalties.elastic_net import soft_threshold
from regcore.prepare.checking import as_count, as_floats, as_positive, require_finite
from regcore.special import log_normal_cdf, sigmoid

Prior = Literal["gaussian", "laplace"]


@dataclass(frozen=True, eq=False)
class Posterior(Frozen):
    """Arrays have the arguments' common shape. A density adds a last axis for its slopes."""

    prior: Prior
    estimate: Array
    se: Array
    scale: Array
    mode: Array
    mean: Array
    log_evidence: Array  # the log of what likelihood × prior is divided by

    def prior_density(self, slopes: ArrayLike) -> Array:
        return np.exp(self._log_prior(np.asarray(slopes)))

    def likelihood(self, slopes: ArrayLike) -> Array:
        """Scaled to have area one."""
        return np.exp(self._log_likelihood(np.asarray(slopes)))

    def density(self, slopes: ArrayLike) -> Array:
        at = np.asarray(slopes)
        return np.exp(self._log_prior(at) + self._log_likelihood(at) - self.log_evidence[..., None])

    def _log_prior(self, slopes: Array) -> Array:
        scale = self.scale[..., None]
        if self.prior == "gaussian":
            return _log_normal(slopes, scale)
        return -np.abs(slopes) / scale - np.log(2 * scale)

    def _log_likelihood(self, slopes: Array) -> Array:
        return _log_normal(slopes - self.estimate[..., None], self.se[..., None])


def slope_posterior(
    estimate: ArrayLike, se: ArrayLike, prior: Prior, scale: ArrayLike
) -> Posterior:
    """In closed form. `estimate`, `se` and `scale` may be arrays that broadcast together."""
    given = {"estimate": estimate, "se": se, "scale": scale}
    arrays = {name: as_floats(values, name) for name, values in given.items()}
    for name, values in arrays.items():
        require_finite(values, name)
        if name != "estimate" and (values <= 0).any():
            raise ValueError(f"{name} must be greater than zero")
    b, error, width = (each.copy() for each in np.broadcast_arrays(*arrays.values()))
    if _checked(prior) == "gaussian":
        mode = mean = b * width**2 / (width**2 + error**2)
        log_evidence = _log_normal(b, np.hypot(width, error))
    else:
        # On each side of zero the posterior is a Gaussian, moved towards zero and cut off there.
        pull = error**2 / width
        right = -b / width + log_normal_cdf((b - pull) / error)
        left = b / width + log_normal_cdf(-(b + pull) / error)
        mode, mean = soft_threshold(b, pull), b - pull * (2 * sigmoid(right - left) - 1)
        log_evidence = np.logaddexp(left, right) + pull / (2 * width) - np.log(2 * width)
    return Posterior(prior, b, error, width, *map(np.asarray, (mode, mean, log_evidence)))


def prior_lam(prior: Prior, scale: float, *, n: int, noise: float) -> float:
    """The λ at which ridge (Gaussian prior) or the lasso (Laplace) finds the posterior's mode."""
    power = 2 if _checked(prior) == "gaussian" else 1
    return as_positive(noise, "noise") ** 2 / (
        as_count(n, "n") * as_positive(scale, "scale") ** power
    )


def _checked(prior: str) -> str:
    if prior not in ("gaussian", "laplace"):
        raise ValueError(f'prior must be "gaussian" or "laplace", got {prior!r}')
    return prior


def _log_normal(offset: Array, sd: Array) -> Array:
    return -((offset / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))
