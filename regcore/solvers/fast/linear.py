"""Linear systems on an active set, which dependent columns can make singular."""

import numpy as np

from regcore.arrays import EPS, Array, Indices, Mask, nonzero_or_one

SMALL = 16  # up to this many columns, it is not worth picking out the active ones
BATCH = 50_000  # entries in one stack of systems; more would leave the cache
GAIN, CG_STEPS = 1e-3, 150  # single precision can cut a residual by this much, if by any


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


def solve_on(
    grams: Array,
    which: Indices,
    ridges: Array,
    sides: Array,
    active: Mask,
    dent: tuple[Indices, Array] | None = None,
) -> Array:
    """For each row, solve (grams[which] + diag(ridge))·x = side on its active columns only.

    `dent` has each column's group, and a row v for each system, which loses v_g·v_gᵀ.
    """
    solved, p = np.zeros(sides.shape), sides.shape[1]
    together = max(1, BATCH // max(1, int(active.sum(axis=1).max(initial=0))) ** 2)
    for first in range(0, len(sides), together):
        rows = slice(first, first + together)
        used = np.flatnonzero(active[rows].any(axis=0) | (p <= SMALL))
        ks, on = which[rows], active[rows, used]
        systems = grams[ks.min() : ks.max() + 1].take(used, 1).take(used, 2)[ks - ks.min()]
        if dent:
            i, j = np.nonzero(dent[0][used, None] == dent[0][used])
            systems[:, i, j] -= dent[1][rows, used[i]] * dent[1][rows, used[j]]
        systems[~on] = 0  # an inactive column's equation becomes x_j = 0
        np.einsum("kjj->kj", systems)[:] += np.where(on, ridges[rows, used], 1)
        solved[rows, used] = solve_damped(systems, (sides[rows, used] * on)[..., None])[..., 0] * on
    return solved


def conjugate_gradients(
    grams: Array, which: Indices, ridges: Array, sides: Array, active: Mask
) -> Array:
    """`solve_on` to three digits, by one matrix product a step (Hestenes and Stiefel, 1952).

    Newton's next step mends the other digits, so single precision will do, at twice the speed.
    """
    solved, failed = np.zeros(sides.shape), np.zeros(len(sides), dtype=bool)
    for k in np.unique(which):
        rows, used = np.flatnonzero(which == k), np.flatnonzero(active[which == k].any(axis=0))
        cells = np.ix_(rows, used)
        scale = nonzero_or_one(np.abs(sides[cells]).max(axis=1, keepdims=True))
        gram = grams[k].take(used, 0).astype(np.float32).take(used, 1)
        ridge, on, residual = np.array([ridges[cells], active[cells], sides[cells] / scale], "f4")
        x, direction, left = 0 * residual, residual.copy(), np.vecdot(residual, residual)
        goal = GAIN**2 * left
        for _ in range(CG_STEPS):
            if not (going := left > goal).any():
                break
            bent = (direction @ gram + ridge * direction) * on
            length = np.where(going, left / np.vecdot(direction, bent), 0)[:, None]
            x += length * direction
            residual -= length * bent
            before, left = left, np.vecdot(residual, residual)
            direction = residual + np.where(going, left / before, 0)[:, None] * direction
        solved[cells], failed[rows] = x * scale, ~(left <= goal)
    solved[failed] = solve_on(grams, which[failed], ridges[failed], sides[failed], active[failed])
    return solved
