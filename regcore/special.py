"""The few special functions that the course needs, so that it runs on numpy alone."""

import math

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array

_erfc = np.vectorize(math.erfc, otypes=[np.float64])


def sigmoid(scores: ArrayLike) -> Array:
    """1 / (1 + e^−s), without overflow."""
    return np.exp(-np.logaddexp(0, np.negative(scores)))


def log_normal_cdf(z: ArrayLike) -> Array:
    """log Φ(z). Far to the left Φ underflows, and Mills' series takes over."""
    near, far = np.maximum(z, -30.0), np.minimum(z, -30.0)
    series = np.polynomial.polynomial.polyval(far**-2, [1, -1, 3, -15, 105, -945])
    tail = np.log(series / -far) - (far**2 + math.log(2 * math.pi)) / 2
    return np.where(np.less(z, -30), tail, np.log(_erfc(-near / math.sqrt(2)) / 2))


def student_cdf(t: ArrayLike, df: ArrayLike) -> Array:
    """Student's t with whole degrees of freedom, for which it is a finite sum. Good to 1e-14."""
    angle = np.arctan(np.divide(t, np.sqrt(df)))
    sin, cos, odd = np.sin(angle), np.cos(angle), np.mod(df, 2)
    term, total = np.where(odd, cos, 1.0), np.zeros_like(angle)
    for k in range(1, int(np.max(df)) // 2 + 1):
        total = total + np.where(k <= np.floor_divide(df, 2), term, 0)
        term = term * cos**2 * (2 * k - 1 + odd) / (2 * k + odd)
    inside = np.where(odd, (angle + sin * total) * 2 / np.pi, sin * total)
    return np.clip((1 + inside) / 2, 0, 1)
