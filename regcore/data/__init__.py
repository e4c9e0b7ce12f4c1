"""Data to learn on: bundled real tables, seeded simulators and your own files."""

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
from regcore.data.tables.notes import Ambiguous, TableError
from regcore.data.tables.reader import read_table
from regcore.data.tables.table import Table

__all__ = [
    "BUNDLED",
    "FACTORS",
    "Ambiguous",
    "Dataset",
    "Table",
    "TableError",
    "correlated_columns",
    "factor_panel",
    "linear_sample",
    "load",
    "near_twins",
    "persistent_noise",
    "read_table",
    "standardized",
]
