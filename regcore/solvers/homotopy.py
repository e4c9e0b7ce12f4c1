"""The exact lasso path, followed from knot to knot (Osborne, Presnell and Turlach, 2000).

Scale every column to size 1 and let z = b + Xᵀr/n, the correlation of each column with
its partial residual. Then b = soft_threshold(z, λw), where w = 1/size. Between knots z is
a straight line in λ. A knot is where some |z_j| crosses λw_j, so that column j enters or
leaves, and it bends the line by one rank-one (Sherman–Morrison) update.

All problems in the stack take their k-th knot together, so folds cost little extra.
"""

from dataclasses import dataclass

import numpy as np

from regcore.arrays import EPS, Array, Indices
from regcore.losses.squared import Quadratic
from regcore.solvers.linear import solve_damped


@dataclass(frozen=True)
class Homotopy:
    """z(λ) = start − λ·start_slope − Σ_k bends_k·max(0, 1 − λ/knots_k), for each problem."""

    start: Array
    start_slope: Array
    knots: Array  # (problems, knots); a problem that has finished is padded with infinity
    columns: Indices  # the column that enters or leaves at each knot
    bends: Array
    weights: Array
    dust: Array  # anything smaller is rounding, not a coefficient

    def coefs(self, lams: Array) -> Array:
        hinges = np.maximum(1 - lams[:, None] / self.knots[:, None], 0)
        z = self.start[:, None] - hinges @ self.bends
        if self.start_slope.any():
            z -= lams[:, None] * self.start_slope[:, None]
        excess = np.abs(z) - lams[:, None] * self.weights[:, None]
        excess *= excess > self.dust[:, None]
        return np.copysign(excess * self.weights[:, None], z)


def follow(problem: Quadratic, lowest: float, signs: Array | None = None) -> Homotopy:
    """Follow the path down to λ = `lowest`, from λ_max or from a fit with the given signs."""
    stack, p = problem.corr.shape
    w = 1 / problem.size
    coupling = problem.unit_gram - np.eye(p)
    level, slope = problem.corr * w, np.zeros((stack, p))  # z = level − λ·slope
    edge = w.copy()  # ±w: the threshold that each z_j is beyond, or heading for
    turn = np.ones((stack, p))  # +1 for a column that may enter, −1 for one that may leave
    if signs is not None and signs.any():
        _start_from(signs, coupling[0], level[0], slope[0], edge[0], turn[0])
    start, start_slope = level.copy(), slope.copy()

    dust = 256 * EPS * np.sqrt(problem.power)[:, None]
    noise = dust * w
    problems, offsets = np.arange(stack), np.arange(stack) * p
    coupling = coupling.reshape(stack * p, p)
    updates, scaled = np.empty((2, stack, p + 8, p))
    knots, columns, heights = [], [], []
    for k in range(10 * p + 20):
        np.copysign(w, level, out=edge, where=turn > 0)
        crossing = np.where(level * edge * turn > noise, level / (slope + edge), 0)
        j = crossing.argmax(axis=1)
        at = j + offsets
        knot = crossing.take(at)
        going = knot > lowest
        if not np.count_nonzero(going):
            break
        if k == updates.shape[1]:
            updates, scaled = np.hstack([updates, updates]), np.hstack([scaled, scaled])
        update = coupling.take(at, axis=0)
        update -= (scaled[problems, :k, j][:, None] @ updates[:, :k])[:, 0]
        direction = turn.take(at)
        pivot = np.where(going, update.take(at) + direction, np.inf)
        knot = np.where(going, knot, np.inf)
        height = level.take(at)
        updates[:, k] = update
        bend = np.divide(update, pivot[:, None], out=scaled[:, k]) * height[:, None]
        level -= bend
        slope -= bend / knot[:, None]
        turn.put(at, np.where(going, -direction, direction))
        knots.append(knot)
        columns.append(j)
        heights.append(height)
    count = len(knots)
    bends = scaled[:, :count] * np.array(heights).reshape(count, stack).T[:, :, None]
    return Homotopy(
        start,
        start_slope,
        np.array(knots).reshape(count, stack).T,
        np.array(columns, dtype=np.intp).reshape(count, stack).T,
        bends,
        w,
        dust,
    )


def _start_from(
    signs: Array, coupling: Array, level: Array, slope: Array, edge: Array, turn: Array
) -> None:
    """Let all columns with a non-zero sign enter at once, in place."""
    active = np.flatnonzero(signs)
    edge[active] *= signs[active]
    turn[active] = -1
    rows = coupling[active]
    gram = rows[:, active] + (1 + 4 * EPS) * np.eye(len(active))
    solved = solve_damped(gram, rows)
    slope -= edge[active] @ solved
    level -= level[active] @ solved
    coupling -= rows.T @ solved


def lasso_path(problem: Quadratic, lams: Array, start: Array | None = None) -> Array:
    """`lams` fall; `start` is a single problem's solution at some larger λ."""
    return follow(problem, lams[-1], None if start is None else np.sign(start)).coefs(lams)
