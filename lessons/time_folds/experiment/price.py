"""One simulated share price, and the label that each day gets from it."""

import numpy as np

from lessons.time_folds.experiment.setup import HORIZON
from regcore.arrays import Array

DAYS, DAILY = 100, 0.01  # DAILY is the standard deviation of one day's return


def prices() -> Array:
    return 100 * np.cumprod(1 + DAILY * np.random.default_rng(0).standard_normal(DAYS + 1))


def labels(price: Array) -> Array:
    """The return over the next HORIZON days, in per cent."""
    return 100 * (price[HORIZON:] / price[:-HORIZON] - 1)
