"""What several views draw alike."""

import numpy as np

from regcore.arrays import Array

FUSED = "series0"


def staircase(at: Array, levels: Array) -> tuple[Array, Array]:
    return np.stack([at - 0.5, at + 0.5], axis=1).ravel(), levels.repeat(2, axis=-1)
