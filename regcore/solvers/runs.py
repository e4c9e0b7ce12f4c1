"""The fused lasso by guessing its runs of equal coefficients.

Given the runs, and the signs of their levels and of the jumps between them, the penalty is
linear, so the levels solve one small linear system. A proximal gradient step from that answer
splits the runs that are pulled apart and joins those that have crossed, which is the next guess.
A guess that the step leaves alone is optimal.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from regcore.arrays import EPS, Array
from regcore.losses.squared import Quadratic
from regcore.penalties.fused import FusedLasso
from regcore.solvers.semismooth import newton_path

# A long step joins runs that have crossed, where a short one would swap them. But long steps can
# cycle, so each is shorter than the last. The general solver takes what is still unsettled.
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
                found = newton_path(single, penalty, lams[i : i + 1], coef[None], max_iter)[0, 0]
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
            # The certificate takes this short step. With mixed units it sees even the last digit.
            return penalty.prox(solved + unit * pull, unit * lam * TIE_BREAK)
        guess = signs
    return None


def _signs(coef: Array) -> Array:
    """Two rows: the sign of each coefficient, and of the jump up to it from the one before."""
    both = np.zeros((2, len(coef)))
    both[0], both[1, 1:] = coef, coef[1:] - coef[:-1]
    return np.sign(both)


def _solve_for_signs(gram: Array, corr: Array, a: float, lam: float, signs: Array) -> Array | None:
    """None if the runs' summed columns are dependent."""
    level, jump = signs
    slope = a * level + (1 - a) * jump
    slope[:-1] -= (1 - a) * jump[1:]
    run = np.abs(jump).cumsum()
    members = np.arange(run[-1] + 1)[:, None] == run
    if a:  # a run at zero is held there
        members = members[members @ level != 0]
    if not len(members):
        return np.zeros(len(corr))
    runs = members.astype(np.float64)
    _, levels, failed = dposv(runs @ gram @ runs.T, runs @ (corr - lam * slope))
    return None if failed else levels @ runs
