"""Data to learn on: bundled real tables and seeded simulators."""

from regcore.data.bundled_sets import BUNDLED, load
from regcore.data.dataset import Dataset, standardized
from regcore.data.simulators import (
    FACTORS,
    correlated_columns,
    factor_panel,
    linear_sample,
    near_twins,
    persistent_noise,
)

__all__ = [
    "BUNDLED",
    "FACTORS",
    "Dataset",
    "correlated_columns",
    "factor_panel",
    "linear_sample",
    "load",
    "near_twins",
    "persistent_noise",
    "standardized",
]
