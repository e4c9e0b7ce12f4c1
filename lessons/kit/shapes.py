"""Outlines that several lessons draw."""

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array


def ellipses(
    gram: ArrayLike, levels: ArrayLike, centre: ArrayLike = (0, 0), points: int = 73
) -> tuple[Array, Array]:
    """x and y of the contours (b − centre)ᵀ·gram·(b − centre)/2 = level, one row per level."""
    strengths, directions = np.linalg.eigh(np.asarray(gram, dtype=float))
    angle = np.linspace(0, 2 * np.pi, points)
    x, y = directions / np.sqrt(strengths) @ [np.cos(angle), np.sin(angle)]
    radius = np.sqrt(2 * np.maximum(levels, 0))[..., None]
    middle = np.asarray(centre)
    return middle[0] + radius * x, middle[1] + radius * y
