"""With far more columns than rows, solve on the promising few and check the rest."""

from collections.abc import Callable

import numpy as np

from regcore.arrays import Array
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import on_columns, strengths

PathSolver = Callable[[Quadratic, Penalty, Array, Array], Array]

LAMS_PER_CHECK = 24
CANDIDATES = 100
LONGEST_STRIDE = 0.8  # the promising columns at one λ say little about a far smaller one


def on_working_set(solve: PathSolver, problem: Quadratic, penalty: Penalty, lams: Array) -> Array:
    """A lasso or elastic-net path for falling `lams`, never forming the whole Gram matrix."""
    p = problem.corr.shape[1]
    coef, corr = np.zeros(p), problem.null_corr(penalty.free_directions(p))
    l1, _ = strengths(penalty, p)
    steps = _with_stepping_stones(lams, penalty.lam_max(corr) or 0.0)
    coefs = np.zeros((len(steps), p))
    done, missed = 0, np.zeros(p, dtype=bool)
    while done < len(steps):
        chunk = steps[done : done + LAMS_PER_CHECK]
        working = missed | (coef != 0) | (l1 == 0)
        count = min(p, CANDIDATES + 3 * int(np.count_nonzero(coef)) // 2)
        working[np.argpartition(np.abs(corr) / l1, -count)[-count:]] = True
        columns = np.flatnonzero(working)
        trial = coefs[done : done + len(chunk)]
        trial[:] = 0
        part = problem.restricted(columns), on_columns(penalty, columns)
        trial[:, columns] = solve(*part, chunk, coef[None, columns])[0]
        corrs = problem.residual_corr(trial[None])[0]
        wanted = (np.abs(corrs) > l1 * chunk[:, None]) & ~working
        right = int(np.append(wanted.any(axis=1), True).argmax())
        missed = wanted.any(axis=0) | (missed & (right == 0))
        if right:
            coef, corr, done = trial[right - 1].copy(), corrs[right - 1], done + right
    return (coefs if np.array_equal(steps, lams) else coefs[np.searchsorted(-steps, -lams)])[None]


def _with_stepping_stones(lams: Array, lam_max: float) -> Array:
    """Insert values of λ wherever the grid takes a long stride."""
    steps, above = [], lam_max
    for lam in np.unique(lams)[::-1]:
        while above * LONGEST_STRIDE > max(lam, 1e-4 * lam_max):
            above *= 0.9
            steps.append(above)
        steps.append(lam)
        above = min(lam, lam_max)
    return np.array(steps)
