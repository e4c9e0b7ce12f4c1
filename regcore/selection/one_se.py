"""The one-standard-error rule (Breiman, Friedman, Olshen and Stone, 1984)."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array
from regcore.prepare.checking import as_floats, as_lams, as_vector, require_finite


def mean_and_se(fold_errors: ArrayLike, sizes: ArrayLike | None = None) -> tuple[Array, Array]:
    """The mean over folds (rows), weighted by their sizes, and its standard error.

    One fold alone shows no spread, so its standard error is reported as zero.
    """
    errors = as_floats(fold_errors, "fold_errors")
    if errors.ndim != 2 or not errors.size:
        raise ValueError(f"fold_errors needs a row per fold and a column per λ, not {errors.shape}")
    require_finite(errors, "fold_errors")
    weights = np.ones(len(errors)) if sizes is None else as_vector(sizes, "sizes")
    if len(weights) != len(errors) or weights.min() <= 0:
        raise ValueError(f"sizes needs a positive number for each of the {len(errors)} folds")
    return weighted_mean_and_se(errors, weights)


def weighted_mean_and_se(errors: Array, weights: Array) -> tuple[Array, Array]:
    weights = weights / weights.sum()
    mean = weights @ errors
    return mean, np.sqrt(weights @ (errors - mean) ** 2 / max(len(errors) - 1, 1))


def one_se_rule(lams: ArrayLike, mean: ArrayLike, se: ArrayLike) -> tuple[float, float]:
    """The λ of least error, and the largest λ whose error is within one SE of that least."""
    grid, errors = as_lams(lams), as_vector(mean, "mean")
    spread = as_lams(se, "se")
    if len(errors) != len(grid) or len(spread) not in (1, len(grid)):
        raise ValueError(f"mean and se need one value for each of the {len(grid)} lams")
    return best_and_simplest(grid, errors, spread)


def best_and_simplest(grid: Array, errors: Array, spread: Array) -> tuple[float, float]:
    best = np.where(errors == errors.min(), grid, -1).argmax()  # ties go to the simpler model
    ceiling = errors[best] + spread[best % len(spread)]
    return float(grid[best]), float(grid[errors <= ceiling + 1e-13 * abs(ceiling)].max())
