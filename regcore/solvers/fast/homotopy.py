"""The exact lasso path, followed from knot to knot (Osborne, Presnell and Turlach, 2000).

Scale every column to size 1 and let z = b + Xᵀr/n, the correlation of each column with
its partial residual. Then b = soft_threshold(z, λw), where w = factor/size. Between knots z is
a straight line in λ. A knot is where some |z_j| crosses λw_j, so that column j enters or
leaves, and it bends the line by one rank-one (Sherman–Morrison) update.

The time goes on calls to numpy, not on arithmetic. So all problems in a stack take their
k-th knot together, and a single problem keeps what it can in plain numbers.
"""

from dataclasses import dataclass

import numpy as np

from regcore.arrays import EPS, Array, Indices
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import factors_of
from regcore.solvers.fast.linear import solve_damped


@dataclass(frozen=True)
class Homotopy:
    """z(λ) = start − λ·start_slope − Σ_k bends_k·max(0, 1 − λ/knots_k), for each problem."""

    start: Array
    start_slope: Array
    knots: Array  # (problems, knots); a problem that has finished is padded with infinity
    columns: Indices  # the column that enters or leaves at each knot
    bends: Array
    weights: Array
    size: Array
    dust: Array  # anything smaller is rounding, not a coefficient

    def coefs(self, lams: Array) -> Array:
        hinges = lams[:, None] / self.knots[:, None]
        np.maximum(np.subtract(1, hinges, out=hinges), 0, out=hinges)
        z = hinges @ self.bends
        np.subtract(self.start[:, None], z, out=z)
        if np.count_nonzero(self.start_slope):
            z -= lams[:, None] * self.start_slope[:, None]
        excess = np.abs(z)
        excess -= lams[:, None] * self.weights[:, None]
        excess *= excess > self.dust[:, None]
        excess /= self.size[:, None]
        return np.copysign(excess, z, out=z)


def follow(
    problem: Quadratic, lowest: float, signs: Array | None = None, factors: Array | float = 1.0
) -> Homotopy:
    """Follow the path down to λ = `lowest`, from λ_max or from a fit with the given signs."""
    stack, p = problem.corr.shape
    w = factors / problem.size
    coupling = problem.unit_gram.copy()
    coupling.reshape(stack, -1)[:, :: p + 1] -= 1
    level, slope = problem.corr / problem.size, np.zeros((stack, p))  # z = level − λ·slope
    edge = w.copy()  # ±w: the threshold that each z_j is beyond, or heading for
    turn = np.ones((stack, p))  # +1 for a column that may enter, −1 for one that may leave
    signs = np.where(w == 0, 1, 0 if signs is None else signs)  # a free column is always in
    for k in np.flatnonzero(signs.any(axis=1)):
        _start_from(signs[k], coupling[k], level[k], slope[k], edge[k], turn[k])
    start, start_slope = level.copy(), slope.copy()
    dust = 256 * EPS * np.sqrt(problem.power)[:, None]
    if stack == 1:
        found = _walk(coupling[0], level[0], slope[0], edge[0], turn[0], dust[0, 0], lowest)
    else:
        found = _walk_together(coupling, level, slope, edge, turn, dust, lowest)
    return Homotopy(start, start_slope, *found, w, problem.size, dust)


def _walk(
    coupling: Array,
    level: Array,
    slope: Array,
    edge: Array,
    turn: Array,
    dust: float,
    lowest: float,
) -> tuple[Array, Indices, Array]:
    """The knots, columns and bends of one problem."""
    p, w, outside = len(level), np.abs(edge), turn > 0
    heading = -np.sign(edge)  # the sign that level_j needs for z_j to cross its edge as λ falls
    updates, pivots = np.empty((p + 8, p)), np.empty(p + 8)
    knots, columns, steps = [], [], []
    for k in range(10 * p + 20):
        np.copysign(w, level, out=edge, where=outside)
        np.sign(level, out=heading, where=outside)
        room = level * heading
        crossing = room / np.abs(slope + edge)
        j = crossing.argmax()
        if not room[j] > dust:  # rare, so rounding is only ruled out when it has won
            crossing = np.where(room > dust, crossing, 0)
            j = crossing.argmax()
        knot = crossing[j]
        if not knot > lowest:
            break
        if k == len(pivots):
            updates, pivots = np.vstack([updates, updates]), np.hstack([pivots, pivots])
        earlier = updates[:k]
        update = np.subtract(coupling[j], (earlier[:, j] / pivots[:k]).dot(earlier), updates[k])
        pivots[k] = pivot = update[j] + (1 if outside[j] else -1)
        step = level[j] / pivot
        level -= step * update
        slope -= step / knot * update
        outside[j], heading[j] = not outside[j], -heading[j]
        knots.append(knot)
        columns.append(j)
        steps.append(step)
    bends = updates[: len(steps)] * np.array(steps)[:, None]
    return np.array([knots]), np.array([columns], dtype=np.intp), bends[None]


def _walk_together(
    coupling: Array,
    level: Array,
    slope: Array,
    edge: Array,
    turn: Array,
    dust: Array,
    lowest: float,
) -> tuple[Array, Indices, Array]:
    """`_walk` for a stack: each of its numbers becomes an array, with an entry per problem."""
    (stack, p), w = level.shape, np.abs(edge)
    noise = dust * w
    problems, offsets = np.arange(stack), np.arange(stack) * p
    coupling = coupling.reshape(stack * p, p)
    updates, pivots = np.empty((stack, p + 8, p)), np.empty((stack, p + 8))
    knots, columns, steps = [], [], []
    for k in range(10 * p + 20):
        np.copysign(w, level, out=edge, where=turn > 0)
        crossing = level / (slope + edge)
        np.putmask(crossing, level * edge * turn <= noise, 0)
        j = crossing.argmax(axis=1)
        at = j + offsets
        knot = crossing.take(at)
        going = knot > lowest
        if not (unfinished := np.count_nonzero(going)):
            break
        if k == updates.shape[1]:
            updates, pivots = np.hstack([updates, updates]), np.hstack([pivots, pivots])
        update = coupling.take(at, axis=0)
        update -= ((updates[problems, :k, j] / pivots[:, :k])[:, None] @ updates[:, :k])[:, 0]
        direction = turn.take(at)
        pivot = update.take(at) + direction
        if unfinished < stack:  # a problem that has finished stands still
            done = ~going
            pivot[done] = knot[done] = np.inf
            direction[done] *= -1
        updates[:, k], pivots[:, k] = update, pivot
        step = level.take(at) / pivot
        update *= step[:, None]
        level -= update
        slope -= update / knot[:, None]
        turn.put(at, -direction)
        knots.append(knot)
        columns.append(j)
        steps.append(step)
    shape = len(knots), stack
    bends = updates[:, : len(knots)]
    bends *= np.array(steps).reshape(shape).T[:, :, None]
    return np.array(knots).reshape(shape).T, np.array(columns, np.intp).reshape(shape).T, bends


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


def lasso_path(
    problem: Quadratic, penalty: Penalty, lams: Array, start: Array | None = None
) -> Array:
    """`lams` fall; `start` is each problem's solution at some larger λ."""
    signs = None if start is None else np.sign(start)
    return follow(problem, lams[-1], signs, factors_of(penalty, problem.corr.shape[1])).coefs(lams)
