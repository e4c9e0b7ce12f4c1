"""The sealed part, the folds and the resamples: at random, or by date."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore.arrays import Indices
from regcore.selection.folds import Fold, k_folds, time_folds
from regcore.study.plan import StudyError

FOLDS = 5
SEALED_ONE_IN = 5
DATE_BLOCKS = 20

Dates = NDArray[Any] | None


def seal(n: int, dates: Dates, horizon: int) -> Fold:
    """The open rows and the sealed rows. Those in neither are purged."""
    if dates is None:
        return k_folds(n, SEALED_ONE_IN, seed=1)[0]
    count = len(np.unique(dates))
    size = max(1, count // SEALED_ONE_IN)
    if count - size - 2 * (horizon - 1) <= FOLDS:  # one purge before the seal, one in the folds
        raise StudyError("too_few_dates", dates=count, folds=FOLDS, horizon=horizon)
    return time_folds(dates, 1, horizon, size)[0]


def folds(n: int, dates: Dates, horizon: int) -> list[Fold]:
    if dates is None:
        return k_folds(n, FOLDS)
    size = (len(np.unique(dates)) - (horizon - 1)) // (FOLDS + 1)
    return time_folds(dates, FOLDS, horizon, size)


def halves(n: int, dates: Dates, horizon: int, count: int) -> Iterator[Indices]:
    """Random halves of the rows; or of blocks of dates, since neighbouring dates are alike."""
    units, unit = n, np.arange(n)
    if dates is not None:
        distinct, rank = np.unique(dates, return_inverse=True)
        units = int(np.clip(len(distinct) // horizon, 2, DATE_BLOCKS))
        unit = rank * units // len(distinct)
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield np.flatnonzero((rng.permutation(units) < units // 2)[unit])
