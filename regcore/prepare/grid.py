"""The grid of λ that is used when the caller gives none."""

import numpy as np

from regcore.arrays import Array
from regcore.losses.logistic import LogLoss
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import factors_of, net_share
from regcore.prepare.pilot import negligible_lam
from regcore.solvers.fast.proximal_newton import null_corr

_STEPS = np.linspace(0, 1, 100)


def largest_lam(problem: Quadratic | LogLoss, penalty: Penalty) -> float | None:
    free = penalty.free_directions(problem.size.shape[1])
    corr = null_corr(problem, free) if isinstance(problem, LogLoss) else problem.null_corr(free)
    return penalty.lam_max(corr)


def default_grid(problem: Quadratic | LogLoss, penalty: Penalty, n: int) -> Array:
    """100 values, evenly spaced in log λ, from (nearly) mean only to past any useful λ."""
    if net_share(penalty) == 0:
        # Ridge never reaches zero. It halves a direction where λ equals that direction's variance.
        factors = factors_of(penalty, problem.size.shape[1])
        held = factors > 0
        variances = problem.size[0, held] ** 2 / factors[held] if held.any() else np.ones(1)
        top, bottom = 100 * variances.sum(), 1e-4 * variances.min()
    else:
        lam_max = largest_lam(problem, penalty)
        if lam_max is None:
            raise ValueError(f"lams is required, because {type(penalty).__name__} has no lam_max")
        top = lam_max or 1.0  # with constant y every λ gives the same fit, so any grid will do
        bottom = top * (1e-3 if n > problem.size.shape[1] else 1e-2)
    # The top is set by the strongest signal, but the best λ by the noise, which may be far less.
    bottom = min(bottom, negligible_lam(problem, penalty, n))
    return np.asarray(top * (bottom / top) ** _STEPS)
