"""Simulated data with known truth. The same seed always gives the same rows."""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from regcore.arrays import Array
from regcore.data.dataset import Dataset, standardized
from regcore.prepare.checking import as_count, as_number, as_vector

FACTORS = ("value", "quality", "momentum", "size", "low_vol")
SIMULATED = "Simulated"


def _generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(as_count(seed, "seed", 0))


def _numbered(p: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(p))


def _autoregressive(shocks: Array, persistence: float) -> Array:
    """Unit-variance AR(1) series along the first axis, made in place."""
    shocks[1:] *= np.sqrt(1 - persistence**2)
    for t in range(1, len(shocks)):
        shocks[t] += persistence * shocks[t - 1]
    return shocks


def correlated_columns(
    n: int,
    p: int,
    correlation: float,
    rng: np.random.Generator,
    pattern: Literal["chain", "equal"] = "chain",
) -> Array:
    """Standard normal columns. In a chain, i and j correlate at r^|i−j|; otherwise all at r."""
    shocks = rng.standard_normal((as_count(p, "p"), as_count(n, "n")))
    if pattern == "chain":
        return _autoregressive(shocks, as_number(correlation, "correlation", -1, 1)).T
    if pattern != "equal":
        raise ValueError(f'pattern must be "chain" or "equal", got {pattern!r}')
    r = as_number(correlation, "correlation", 0, 1)
    mixed: Array = np.sqrt(1 - r) * shocks + np.sqrt(r) * rng.standard_normal(n)
    return mixed.T


def linear_sample(
    n: int,
    truth: ArrayLike,
    *,
    correlation: float = 0.0,
    pattern: Literal["chain", "equal"] = "chain",
    noise: float = 1.0,
    seed: int = 0,
) -> Dataset:
    """Independent rows with y = X·truth + noise × N(0, 1)."""
    rng, coef = _generator(seed), as_vector(truth, "truth").copy()
    X = correlated_columns(n, len(coef), correlation, rng, pattern)
    y = X @ coef + as_number(noise, "noise") * rng.standard_normal(n)
    return Dataset(X, y, _numbered(len(coef)), "y", SIMULATED, truth=coef)


def near_twins(seed: int = 42) -> Dataset:
    """Sixty rows of three standardised columns, the third nearly a copy of the first."""
    rng, truth = _generator(seed), np.array([1.5, 0.0, 0.5])
    X = rng.normal(size=(60, 3))
    X[:, 2] = 0.95 * X[:, 0] + 0.1 * X[:, 2]
    X = standardized(X)
    y = 2 + X @ truth + rng.normal(0, 0.2, 60)
    return Dataset(X, y, _numbered(3), "y", SIMULATED, truth=truth)


def factor_panel(
    n_dates: int = 500,
    n_assets: int = 8,
    *,
    horizon: int = 20,
    correlation: float = 0.72,
    persistence: float = 0.98,
    signal: float = 1.0,
    missing: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """A fund's panel: five persistent style factors per asset, and its excess return ahead.

    Value and quality correlate at `correlation`. The label is X·truth plus unit-variance noise
    summed over the next `horizon` dates, so the labels of nearby dates overlap. A share
    `missing` of the factor values is NaN.
    """
    rng = _generator(seed)
    truth = as_number(signal, "signal", -np.inf) * np.array([0.3, 0.2, 0.25, 0.0, 0.0])
    shape = as_count(n_dates, "n_dates"), as_count(n_assets, "n_assets"), len(FACTORS)
    X = _autoregressive(rng.standard_normal(shape), as_number(persistence, "persistence", 0, 1))
    r = as_number(correlation, "correlation", -1, 1)
    X[..., 1] = r * X[..., 0] + np.sqrt(1 - r**2) * X[..., 1]
    y = X @ truth + _overlapping_noise(rng, n_dates, n_assets, horizon)
    X[rng.random(shape) < as_number(missing, "missing", 0, 1)] = np.nan
    dates, rows = np.repeat(np.arange(n_dates), n_assets), X.reshape(-1, len(FACTORS))
    return Dataset(rows, y.ravel(), FACTORS, "excess_return", SIMULATED, dates, horizon, truth)


def persistent_noise(
    n_dates: int = 500, p: int = 20, *, horizon: int = 20, persistence: float = 0.98, seed: int = 0
) -> Dataset:
    """One asset whose AR(1) features say nothing at all about its overlapping labels."""
    rng = _generator(seed)
    shocks = rng.standard_normal((as_count(n_dates, "n_dates"), as_count(p, "p")))
    X = _autoregressive(shocks, as_number(persistence, "persistence", 0, 1))
    y = _overlapping_noise(rng, n_dates, 1, horizon).ravel()
    return Dataset(X, y, _numbered(p), "y", SIMULATED, np.arange(n_dates), horizon, np.zeros(p))


def _overlapping_noise(
    rng: np.random.Generator, n_dates: int, n_assets: int, horizon: int
) -> Array:
    shocks = rng.standard_normal((n_dates + as_count(horizon, "horizon") - 1, n_assets))
    noise: Array = sliding_window_view(shocks, horizon, axis=0).sum(axis=-1) / np.sqrt(horizon)
    return noise
