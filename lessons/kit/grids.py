"""Values for sliders, rounded so that the number on screen is exactly the one that was fitted."""

import numpy as np

from regcore.arrays import Array


def log_grid(low: float, high: float, per_decade: int = 20) -> Array:
    """Rising values, evenly spaced in log. With 10 or 20 a decade, they include 1, 2, 2.5 and 5."""
    first, last = (round(per_decade * np.log10(end)) for end in (low, high))
    digits = 2 if per_decade <= 20 else 3
    return np.array([float(f"{10 ** (k / per_decade):.{digits}g}") for k in range(first, last + 1)])


def even_grid(low: float, high: float, step: float) -> Array:
    return np.array(
        [round(low + step * k, 10) + 0.0 for k in range(round((high - low) / step) + 1)]
    )
