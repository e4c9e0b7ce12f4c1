"""Expected test error = bias² + variance + noise, from many samples of a known truth."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, row_dot
from regcore.data.dataset import Dataset
from regcore.fitting import Task
from regcore.penalties.base import Penalty
from regcore.prepare.checking import as_number


@dataclass(frozen=True, eq=False)
class BiasVariance(Frozen):
    lams: Array
    bias2: Array  # one per λ, as are the next two
    variance: Array
    test_error: Array
    test_errors: Array  # one row per sample, as are the next two
    training_errors: Array
    coefs: Array
    converged: bool


def bias_variance(
    samples: Iterable[Dataset],
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    noise: float,
    intercept: bool = True,
    standardize: bool = False,
) -> BiasVariance:
    """For simulated samples of y = X·truth + noise × N(0, 1). Errors are mean squared errors.

    A test error is the expected one for a fresh y, averaged over the rows of all the samples.
    """
    drawn = list(samples)
    truths = [s.truth.tolist() for s in drawn if s.truth is not None]
    if len(drawn) < 2 or not truths or truths.count(truths[0]) < len(drawn):
        raise ValueError("samples must be two or more simulated data sets with the same truth")
    truth = np.array(truths[0])
    X, y = np.vstack([s.X for s in drawn]), np.concatenate([s.y for s in drawn])
    subsets = np.split(np.arange(len(y)), np.cumsum([len(s.y) for s in drawn])[:-1])
    task = Task.of(X, y, penalty, False, {"intercept": intercept, "standardize": standardize})
    paths = task.paths(task.grid(lams, subsets[0]), subsets)
    coefs, intercepts = np.array([p.coefs for p in paths]), np.array([p.intercepts for p in paths])
    mean = X.mean(axis=0)
    covariance = (X - mean).T @ (X - mean) / len(X)

    def mean_square(slopes: Array, levels: Array) -> Array:
        return row_dot(slopes @ covariance, slopes) + (levels + slopes @ mean) ** 2

    errors = mean_square(coefs - truth, intercepts)
    bias2, floor = (
        mean_square(coefs.mean(axis=0) - truth, intercepts.mean(axis=0)),
        as_number(noise, "noise") ** 2,
    )
    training = [
        ((s.y - p.intercepts[:, None] - p.coefs @ s.X.T) ** 2).mean(axis=1)
        for s, p in zip(drawn, paths, strict=True)
    ]
    return BiasVariance(
        paths[0].lams,
        bias2,
        np.maximum(errors.mean(axis=0) - bias2, 0),
        errors.mean(axis=0) + floor,
        errors + floor,
        np.array(training),
        coefs,
        all(path.converged for path in paths),
    )
