"""Refit on many training samples, and score every fit on one hold-out set."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array
from regcore.data import linear_sample

LAMS = log_grid(0.001, 100, per_decade=10)
TRUTH = (1, 1, 0.5, 0, 0, 0, 0, 0)
ROWS, SAMPLES, HOLD_OUT = 25, 30, 1000


@dataclass(frozen=True)
class Settings:
    correlation: float = 0.9


@dataclass(frozen=True)
class Result:
    spread: Array  # each coefficient's standard deviation over samples, averaged; one per λ
    error: Array  # hold-out MSE, averaged over samples


def run(settings: Settings, penalty: rc.Penalty, seed: int = 0) -> Result:
    hold_out, *samples = (
        linear_sample(n, TRUTH, correlation=settings.correlation, seed=seed + i)
        for i, n in enumerate([HOLD_OUT] + [ROWS] * SAMPLES)
    )
    paths = [rc.path(sample.X, sample.y, penalty, LAMS) for sample in samples]
    errors = [((hold_out.y - path.predict(hold_out.X)) ** 2).mean(axis=1) for path in paths]
    spread = np.std([path.coefs for path in paths], axis=0).mean(axis=1)
    return Result(spread, np.mean(errors, axis=0))
