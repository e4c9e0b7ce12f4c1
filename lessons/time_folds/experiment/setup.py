"""The settings, the data with their sealed test period, and how folds are scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from lessons.time_folds.sealed import Committed
from regcore.arrays import Array, Indices
from regcore.data import Dataset, factor_panel, load, persistent_noise
from regcore.selection.folds import Fold

HORIZON, FOLDS, ASSETS, MISSING, MIX = 20, 5, 3, 0.02, 0.5
SIGNALS = {"panel": 1.5, "weak": 0.75}
PENALTIES = {"ridge": rc.Ridge(), "lasso": rc.Lasso(), "elastic_net": rc.ElasticNet(MIX)}

# The repeated experiments use seeds of their own, so they show nothing of a sealed test.
SAMPLES = range(100, 112)
COARSE_LAMS = np.logspace(-2, 3, 11)
# Of seeds 0 to 99, the one whose best R² under the three kinds of fold lie nearest their medians.
TYPICAL_NOISE = 83


@dataclass(frozen=True)
class Settings:
    view: str = "choose"
    data: str = "panel"
    penalty: str = "ridge"
    window: str = "expanding"
    seed: int = 0
    commit: Committed = field(default_factory=Committed)
    world: str = "both"


@dataclass(frozen=True)
class Study:
    """Lengths count distinct dates."""

    data: Dataset
    block: int
    test_size: int
    window: int | None
    lams: Array

    @property
    def dates(self) -> Indices:
        """Each row's date, counted from zero."""
        return np.unique(np.asarray(self.data.dates), return_inverse=True)[1]

    def nearest(self, lam: float) -> float:
        """A link may commit to any number; only the grid's values are fitted."""
        return float(self.lams[np.abs(self.lams - lam).argmin()])

    def final(self, window: int | None = None) -> Fold:
        """The rows whose labels are known when the test period starts, and the test rows."""
        return rc.time_folds(self.dates, 1, self.data.horizon, self.test_size, window)[0]

    def folds(self, horizon: int) -> list[Fold]:
        past, _ = self.final()
        folds = rc.time_folds(self.dates[past], FOLDS, horizon, self.block, self.window)
        return [(past[train], past[validation]) for train, validation in folds]


def study(settings: Settings) -> Study:
    if settings.data == "macro":
        data, block, test_size, window = load("macro"), 20, 40, 40
    else:
        data, block, test_size, window = _simulated(settings), 50, 100, 100
    lams = log_grid(0.001, 1000 if settings.penalty == "ridge" else 10, 10)
    return Study(data, block, test_size, window if settings.window == "rolling" else None, lams)


def noise_seed(seed: int) -> int:
    """The first sample of noise that the page shows is the typical one."""
    return seed or TYPICAL_NOISE


def _simulated(settings: Settings) -> Dataset:
    if settings.data == "noise":
        return persistent_noise(seed=noise_seed(settings.seed))
    signal = SIGNALS[settings.data]
    return factor_panel(n_assets=ASSETS, signal=signal, missing=MISSING, seed=settings.seed)


def mean_only_error(y: Array, folds: Sequence[Fold]) -> float:
    """The MSE of predicting each fold's training mean. R² is measured against this."""
    return float(np.mean(np.concatenate([y[new] - y[old].mean() for old, new in folds]) ** 2))
