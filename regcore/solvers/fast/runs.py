"""The fused lasso by guessing its runs of equal coefficients.

Given the runs, and the signs of their levels and of the jumps between them, the penalty is
linear, so the levels solve one small linear system. A proximal gradient step from that answer
splits the runs that are pulled apart and joins those that have crossed, which is the next guess.
A guess that the step leaves alone is optimal.
"""

import numpy as np

from regcore.arrays import EPS, Array
from regcore.certificates import ROUNDING
from regcore.losses.squared import Quadratic
from regcore.penalties.fused import FusedLasso
from regcore.solvers.fast.linear import solve_damped

# A long step joins runs that have crossed, where a short one would swap them. But long steps can
# cycle, so each is shorter than the last. `finish` takes what is still unsettled.
FIRST_STEP, SHORTENING, ROUNDS = 5.0, 0.8, 20  # steps are in units of 1 / the largest variance
TIE_BREAK = 1 + 64 * EPS  # at a knot, such as λ_max, rounding must not open a run


def fused_path(
    problem: Quadratic, penalty: FusedLasso, lams: Array, start: Array | None, max_iter: int
) -> Array:
    """`lams` fall; `start` has one row per problem. Each λ starts from the answer before it."""
    stack, p = problem.corr.shape
    coefs = np.empty((stack, len(lams), p))
    for k in range(stack):
        single, coef = problem.one(k), np.zeros(p) if start is None else start[k]
        for i, lam in enumerate(lams.tolist()):
            found = _settle(single, penalty, lam, coef, min(ROUNDS, max_iter))
            if found is None:
                found = finish(single, penalty, lam, coef, max_iter)
            coef = coefs[k, i] = found
    return coefs


def _settle(
    problem: Quadratic, penalty: FusedLasso, lam: float, coef: Array, rounds: int
) -> Array | None:
    gram, corr, guess = problem.full_gram[0], problem.corr[0], _signs(coef)
    unit = 1 / problem.size.max() ** 2
    for attempt in range(rounds):
        solved = _solve_for_signs(gram, corr, penalty.l1_ratio, lam, guess)
        if solved is None:
            return None
        pull, step = corr - gram @ solved, unit * FIRST_STEP * SHORTENING**attempt
        signs = _signs(penalty.prox(solved + step * pull, step * lam * TIE_BREAK))
        if (signs == guess).all():
            return solved
        guess = signs
    return None


def finish(
    problem: Quadratic, penalty: FusedLasso, lam: float, start: Array, max_iter: int
) -> Array:
    """Slow but sure, in any units: as in `active_set`, one run splits or joins at a time."""
    gram, size, a = problem.full_gram[0], problem.size[0], penalty.l1_ratio
    coef, signs = start, _signs(start)
    for _ in range(min(max_iter, 50 * len(size))):
        pull = problem.corr[0] - gram @ coef
        runs, slope = _runs_and_slope(a, signs)
        noise = ROUNDING / 8 * (np.sqrt(problem.power[0]) + np.abs(coef) @ size)
        if not (np.abs(runs @ (pull - lam * slope)) > noise * np.sqrt(runs @ size**2)).any():
            worst, move = noise, np.zeros(len(size))
            for stretch, excess in penalty.unbalanced(coef, pull, lam):
                if (scaled := abs(excess) / np.linalg.norm(size[stretch])) > worst:
                    worst, move[:] = scaled, 0
                    move[stretch] = excess
            if not move.any():
                break
            signs = np.where(signs, signs, _signs(move))
            runs, slope = _runs_and_slope(a, signs)
        units = runs / np.sqrt(runs @ size**2)[:, None]
        system = units @ gram @ units.T + 4 * EPS * len(units) * np.eye(len(units))
        step = solve_damped(system, units @ (pull - lam * slope)) @ units
        now, change = _levels_and_jumps(coef), _levels_and_jumps(step)
        closing = (change * signs < 0) & [[a > 0], [True]]
        reach = np.divide(-now, change, out=np.full(now.shape, np.inf), where=closing)
        length = min(1.0, reach.min())
        signs[reach <= length] = 0
        # Runs that meet take the level of their largest column, which matters most to the fit.
        runs, _ = _runs_and_slope(a, signs)
        coef = (coef + length * step)[(runs * size).argmax(axis=1)] @ runs
        if length:  # otherwise one end of a split has closed again, and the other stays open
            signs = _signs(coef)
    return coef


def _levels_and_jumps(coef: Array) -> Array:
    """Two rows: each coefficient, and the jump up to it from the one before."""
    both = np.zeros((2, len(coef)))
    both[0], both[1, 1:] = coef, coef[1:] - coef[:-1]
    return both


def _signs(coef: Array) -> Array:
    return np.sign(_levels_and_jumps(coef))


def _runs_and_slope(a: float, signs: Array) -> tuple[Array, Array]:
    """A row of ones and zeros for each run that is free to move, and the penalty's gradient."""
    level, jump = signs
    slope = a * level + (1 - a) * jump
    slope[:-1] -= (1 - a) * jump[1:]
    run = np.abs(jump).cumsum()
    members = np.arange(run[-1] + 1)[:, None] == run
    if a:  # a run at zero is held there
        members = members[members @ level != 0]
    return members.astype(np.float64), slope


def _solve_for_signs(gram: Array, corr: Array, a: float, lam: float, signs: Array) -> Array | None:
    """None if the runs' summed columns are dependent."""
    runs, slope = _runs_and_slope(a, signs)
    if not len(runs):
        return np.zeros(len(corr))
    try:
        return np.asarray(np.linalg.solve(runs @ gram @ runs.T, runs @ (corr - lam * slope)) @ runs)
    except np.linalg.LinAlgError:
        return None
