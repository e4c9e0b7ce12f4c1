"""The best validation R² on pure noise, for every gap and length of validation block."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import regcore as rc
from lessons.time_folds.experiment.setup import (
    COARSE_LAMS,
    FOLDS,
    HORIZON,
    SAMPLES,
    mean_only_error,
)
from regcore.arrays import Array
from regcore.data import Dataset, persistent_noise

GAPS, BLOCKS, VALIDATED = np.arange(HORIZON), np.array([2, 5, 10, 25, 50]), 250
WORLDS = {"both": (HORIZON, 0.98), "no_persistence": (HORIZON, 0.0), "no_overlap": (1, 0.98)}


@dataclass(frozen=True)
class Overlap:
    horizon: int
    shuffled: Array  # by sample
    forward: Array  # by gap, block and sample

    @property
    def median(self) -> Array:
        return np.asarray(np.median(self.forward, axis=2))

    @property
    def unripe(self) -> Array:
        """For each gap, the training labels that are not yet known when validation starts."""
        return np.asarray(np.maximum(self.horizon - 1 - GAPS, 0))


@cache
def run(world: str, seeds: range = SAMPLES) -> Overlap:
    horizon, persistence = WORLDS[world]
    samples = [persistent_noise(horizon=horizon, persistence=persistence, seed=s) for s in seeds]
    forward = np.stack([_forward(sample) for sample in samples], axis=2)
    return Overlap(horizon, np.array([_shuffled(sample) for sample in samples]), forward)


def _shuffled(sample: Dataset) -> float:
    folds = rc.k_folds(len(sample.y), FOLDS)
    cv = rc.cross_validate(sample.X, sample.y, rc.Ridge(), folds, COARSE_LAMS, standardize=True)
    return float(1 - cv.mean.min() / mean_only_error(sample.y, folds))


def _forward(sample: Dataset) -> Array:
    """A fold's fit depends only on where its training ends, so each cut-off is fitted once."""
    X, y, n = sample.X, sample.y, len(sample.y)
    cuts, reach = np.arange(n - VALIDATED - GAPS[-1], n), GAPS[-1] + BLOCKS[-1]
    folds = [(np.arange(cut), [cut]) for cut in cuts]
    paths = rc.cross_validate(X, y, rc.Ridge(), folds, COARSE_LAMS, standardize=True).fold_paths

    padded = np.pad(np.column_stack([X, y]), ((0, reach), (0, 0)))
    ahead = sliding_window_view(padded, reach, axis=0)[cuts]
    predictions = np.array([path.coefs for path in paths]) @ ahead[:, :-1]
    predictions += np.array([path.intercepts for path in paths])[..., None]
    errors = (ahead[:, -1:] - predictions) ** 2  # by cut-off, λ and dates since the cut-off
    mean_only = (ahead[:, -1] - (np.cumsum(y)[cuts - 1] / cuts)[:, None]) ** 2

    since = np.arange(VALIDATED) % BLOCKS[:, None] + GAPS[:, None, None]
    cut = np.arange(n - VALIDATED, n) - since - cuts[0]
    best = errors[cut, :, since].sum(axis=2).min(axis=2)
    return np.asarray(1 - best / mean_only[cut, since].sum(axis=2))
