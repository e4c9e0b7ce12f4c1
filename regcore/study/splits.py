"""The sealed part, the folds and the resamples: forward in time, by subject, or at random."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regcore.arrays import Array, Indices
from regcore.selection.folds import Fold, k_folds, time_folds
from regcore.study.plan import refusal

FOLDS = 5
SEALED_ONE_IN = 5
FEWEST_PERIODS = 4  # one to seal, one to start from, and two to validate on
FEWEST_SUBJECTS = 4
DATE_BLOCKS = 20


@dataclass(frozen=True, eq=False)
class Rows:
    """What ties rows together. Periods decide a split if there are any, and else subjects do."""

    count: int
    periods: Array | None = None
    horizon: int = 1
    subjects: Indices | None = None
    classes: Array | None = None

    def take(self, rows: Indices) -> "Rows":
        return Rows(
            len(rows),
            None if self.periods is None else self.periods[rows],
            self.horizon,
            None if self.subjects is None else self.subjects[rows],
            None if self.classes is None else self.classes[rows],
        )

    def seal(self) -> Fold:
        """The open rows and the sealed rows. Those in neither are purged."""
        if self.periods is None:
            if (count := self.units().max() + 1) < FEWEST_SUBJECTS:
                raise refusal("too_few_subjects", subjects=int(count), fewest=FEWEST_SUBJECTS)
            parts = self._shuffled(SEALED_ONE_IN, seed=1)
            if self.subjects is None:
                return parts[0]
            return min(parts, key=lambda part: abs(len(part[1]) - self.count / SEALED_ONE_IN))
        count = len(np.unique(self.periods))
        size = max(1, count // SEALED_ONE_IN)
        # One purge comes before the seal, and one in the folds.
        if count - size - 2 * (self.horizon - 1) < FEWEST_PERIODS - 1:
            raise refusal("too_few_dates", dates=count, horizon=self.horizon)
        return time_folds(self.periods, 1, self.horizon, size)[0]

    def folds(self) -> list[Fold]:
        if self.periods is None:
            return self._shuffled(FOLDS, seed=0)
        usable = len(np.unique(self.periods)) - (self.horizon - 1)
        count = min(FOLDS, usable - 1)
        return time_folds(self.periods, count, self.horizon, usable // (count + 1))

    def units(self) -> Indices:
        """Numbers the nearly independent pieces: rows, subjects, or blocks of periods."""
        if self.periods is not None:
            distinct, rank = np.unique(self.periods, return_inverse=True)
            blocks = int(np.clip(len(distinct) // self.horizon, 1, DATE_BLOCKS))
            return rank * blocks // len(distinct)
        if self.subjects is not None:
            return np.unique(self.subjects, return_inverse=True)[1]
        return np.arange(self.count)

    def halves(self, count: int) -> Iterator[Indices]:
        units, rng = self.units(), np.random.default_rng(0)
        size = int(units.max()) + 1
        for _ in range(count):
            yield np.flatnonzero((rng.permutation(size) < size // 2)[units])

    def _shuffled(self, most: int, seed: int) -> list[Fold]:
        count = min(most, int(self.units().max()) + 1)
        return k_folds(self.count, count, seed, self.classes, self.subjects)
