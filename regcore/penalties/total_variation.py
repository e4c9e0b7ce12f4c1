"""The exact prox of Σ|b[j+1] − b[j]|, by the taut string (Davies and Kovac, 2001).

Draw the running sum of the point, with a tube of half-width `step` around it, pinned at both
ends. A string pulled taut through the tube is the running sum of the answer.
"""

import math
from itertools import accumulate

import numpy as np

from regcore.arrays import Array


def total_variation_prox(point: Array, step: float) -> Array:
    # Python's own floats are several times faster than numpy's, one at a time.
    values, step = np.asarray(point).tolist(), float(step)
    p, level = len(values), sum(values) / len(values)
    running = list(accumulate([value - level for value in values]))
    floor = [0.0, *[total - step for total in running[:-1]], running[-1]]
    ceiling = [0.0, *[total + step for total in running[:-1]], running[-1]]
    slopes: list[float] = []
    start, height = 0, 0.0
    while start < p:
        # The slopes of straight strings from `start` that stay inside the tube so far.
        low, high, low_at, high_at = -math.inf, math.inf, p, p
        for k in range(start + 1, p + 1):
            at_least, at_most = (
                (floor[k] - height) / (k - start),
                (ceiling[k] - height) / (k - start),
            )
            if at_least > high:  # it must bend upwards, where it touched the ceiling
                end, slope, height = high_at, high, ceiling[high_at]
                break
            if at_most < low:  # it must bend downwards, where it touched the floor
                end, slope, height = low_at, low, floor[low_at]
                break
            if at_least >= low:
                low, low_at = at_least, k
            if at_most <= high:
                high, high_at = at_most, k
        else:
            end, slope = p, at_most
        slopes += [slope] * (end - start)
        start = end
    return np.array(slopes) + level
