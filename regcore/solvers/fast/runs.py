"""The fused lasso by guessing its runs of equal coefficients.

Given the runs, and the signs of their levels and of the jumps between them, the penalty is
linear, so the levels solve one small linear system. A proximal gradient step from that answer
splits the runs that are pulled apart and joins those that have crossed, which is the next guess.
A guess that the step leaves alone is optimal.
"""

import numpy as np

from regcore.arrays import EPS, Array
from regcore.losses.squared import Quadratic
from regcore.penalties.fused import FusedLasso, Runs, levels_and_jumps
from regcore.solvers.fast.repair import sure_fit

# A long step joins runs that have crossed, where a short one would swap them. But long steps can
# cycle, so each is shorter than the last. `sure_fit` takes what is still unsettled.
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
                found = sure_fit(single, penalty, lam, coef, max_iter)
            coef = coefs[k, i] = found
    return coefs


def _settle(
    problem: Quadratic, penalty: FusedLasso, lam: float, coef: Array, rounds: int
) -> Array | None:
    gram, corr, guess = problem.full_gram[0], problem.corr[0], np.sign(levels_and_jumps(coef))
    unit, l1 = 1 / problem.size.max() ** 2, np.full(len(coef), penalty.l1_ratio)
    for attempt in range(rounds):
        runs = Runs(guess, l1, 1 - penalty.l1_ratio)
        system = runs.merged(problem.gram_of(runs.columns))
        side = runs.sums(corr - lam * runs.slope)
        try:
            coef = runs.spread(np.asarray(np.linalg.solve(system, side)))
        except np.linalg.LinAlgError:  # the runs' summed columns are dependent
            return None
        step = unit * FIRST_STEP * SHORTENING**attempt
        moved = penalty.prox(coef + step * (corr - gram @ coef), step * lam * TIE_BREAK)
        signs = np.sign(levels_and_jumps(moved))
        if (signs == guess).all():
            return coef
        guess = signs
    return None
