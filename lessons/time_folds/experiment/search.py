"""Try recipe after recipe on pure noise, with properly purged folds, and keep the best."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.time_folds.experiment.setup import (
    COARSE_LAMS,
    FOLDS,
    HORIZON,
    mean_only_error,
)
from regcore.arrays import Array
from regcore.data import persistent_noise

TRIES, DATES, LATER, BLOCK, KEPT = 20, 1000, 500, 50, 5
WINDOWS, SEEDS = (None, 100, 200), range(100, 124)


@dataclass(frozen=True)
class Search:
    """R² by sample and number of tries."""

    scores: Array  # each recipe's own, in validation
    later: Array  # of the best recipe so far, on dates that took no part in the search

    @property
    def best(self) -> Array:
        return np.asarray(np.maximum.accumulate(self.scores, axis=1))


@cache
def run(seeds: range = SEEDS) -> Search:
    dates = np.arange(DATES)
    finals = [rc.time_folds(dates, 1, HORIZON, LATER, window)[0] for window in WINDOWS]
    past, later = finals[0]
    folds = [rc.time_folds(dates[past], FOLDS, HORIZON, BLOCK, window) for window in WINDOWS]
    scores, later_scores = np.empty((2, len(seeds), TRIES))
    for i, seed in enumerate(seeds):
        sample, rng = persistent_noise(DATES, seed=seed), np.random.default_rng(seed)
        y, mean_only = sample.y, mean_only_error(sample.y, folds[0])
        for k in range(TRIES):
            X = sample.X[:, rng.permutation(len(sample.names))[:KEPT]]
            window, scale = rng.integers(len(WINDOWS)), bool(rng.integers(2))
            cv = rc.cross_validate(X, y, rc.Ridge(), folds[window], COARSE_LAMS, standardize=scale)
            scores[i, k] = 1 - cv.mean.min() / mean_only
            if scores[i, : k + 1].argmax() == k:
                train, _ = finals[window]
                fit = rc.fit(X[train], y[train], rc.Ridge(), cv.lam_min, standardize=scale)
                error = np.mean((y[later] - fit.predict(X[later])) ** 2)
                later_scores[i, k:] = 1 - error / mean_only_error(y, finals[:1])
    return Search(scores, later_scores)
