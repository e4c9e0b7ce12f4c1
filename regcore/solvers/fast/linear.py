"""Linear systems on an active set, which dependent columns can make singular."""

from itertools import pairwise

import numpy as np

from regcore.arrays import EPS, Array, Indices, Mask

SMALL = 16  # up to this many columns, one call for the whole stack beats a Cholesky solve each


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


def solve_on(grams: Array, which: Indices, ridges: Array, sides: Array, active: Mask) -> Array:
    """For each row, solve (grams[which] + diag(ridge))·x = side on its active columns only."""
    if active.shape[1] <= SMALL:
        systems = grams[which]
        systems *= active[:, :, None]
        diagonals = np.einsum("kjj->kj", systems)
        diagonals += ridges + ~active  # an inactive column's equation becomes x_j = 0
        return solve_damped(systems, (sides * active)[:, :, None])[:, :, 0] * active
    # The active entries of all rows, end to end, so that the loop has only to slice them.
    columns, ridges, packed = active.nonzero()[1], ridges[active], sides[active]
    edges = pairwise([0, *active.sum(axis=1).cumsum().tolist()])
    for k, (first, end) in zip(which.tolist(), edges, strict=True):
        if first < end:
            used, side = columns[first:end], packed[first:end]
            system = grams[k].take(used, 0).take(used, 1)
            diagonal = system.ravel()[:: end - first + 1]
            diagonal += ridges[first:end]
            side[:] = solve_damped(system, side)
    solved = np.zeros(sides.shape)
    solved[active] = packed
    return solved
