"""Weights of rows. The loss is Σw·loss/Σw, so a weight of 3 is the row written three times."""

from typing import Any

import numpy as np

from regcore.arrays import Array, every
from regcore.prepare.checking import Sample, aligned, as_matrix, as_sample, as_vector

MOST_REPEATS = 1e6  # a larger weight is no count of rows; every huge float is whole


def weighted_sample(X: Any, y: Any, sample_weight: Any, loss: str) -> Sample:
    """Rows of weight zero keep their numbers, for folds and errors, but may hold anything."""
    weights = as_vector(sample_weight, "sample_weight")
    if (n := len(as_matrix(X))) != len(weights):
        raise ValueError(f"X has {n} rows but sample_weight has {len(weights)}")
    if weights.min() < 0:
        row = weights.argmin()
        raise ValueError(f"sample_weight must not be negative, got {weights[row]:g} at row {row}")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row")
    owner, name = (X, "X") if hasattr(X, "reindex") else (y, "y")
    if hasattr(owner, "reindex") and len(owner) == len(weights):
        in_order = aligned(sample_weight, owner.index, "sample_weight", f"that of {name}")
        weights = as_vector(in_order, "sample_weight")
    if not 1e-30 < weights.max() < 1e30:  # so that sums and products stay within float64
        weights = weights / weights.max()
    sample = as_sample(X, y, loss, None if every(weights) else weights == 0)
    return Sample(sample.X, sample.y, sample.names, sample.classes, weights)


def rows_stood_for(weights: Array) -> int:
    """How many rows positive weights are worth, which the default grid needs to judge the noise.

    Counts are added up. The smallest weight is tried as the unit first, so that scale is ignored.
    """
    for unit in (weights.min(), 1.0):
        if weights.max() <= MOST_REPEATS * unit:
            counts = weights / unit
            if np.allclose(counts, counts.round(), rtol=1e-12, atol=0):
                return round(counts.sum())
    return len(weights)
