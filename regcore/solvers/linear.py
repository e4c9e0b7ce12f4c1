"""Linear systems on an active set, which dependent columns can make singular."""

import numpy as np

from regcore.arrays import EPS, Array


def solve_damped(systems: Array, sides: Array) -> Array:
    """Solve a stack of systems whose diagonals are about 1 or more, singular or not.

    A singular one gets a slightly heavier diagonal, and so a long step along its null space.
    """
    try:
        return np.asarray(np.linalg.solve(systems, sides), dtype=np.float64)
    except np.linalg.LinAlgError:
        if systems.ndim > 2:  # one fold's trouble must not change another's answer
            return np.array([solve_damped(*each) for each in zip(systems, sides, strict=True)])
        return solve_damped(systems + np.diag(16 * EPS * systems.diagonal()), sides)
