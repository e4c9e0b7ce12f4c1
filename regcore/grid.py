"""The grid of λ that is used when the caller gives none."""

import numpy as np

from regcore.arrays import Array
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.quadratic import Quadratic

_STEPS = np.linspace(0, 1, 100)


def default_grid(problem: Quadratic, penalty: Penalty, n: int) -> Array:
    """100 values, evenly spaced in log λ, from (nearly) mean only down towards least squares."""
    p = problem.corr.shape[1]
    if l1_share(penalty) == 0:
        # Ridge never reaches zero. It halves a direction where λ equals that direction's variance.
        variances = problem.size[0] ** 2
        top = 100 * variances.sum()
        return top * (1e-4 * variances.min() / top) ** _STEPS
    lam_max = penalty.lam_max(problem.corr[0])
    if lam_max is None:
        raise ValueError(f"lams is required, because {type(penalty).__name__} has no lam_max")
    # With constant y every λ gives the same fit, so any grid will do.
    return (lam_max or 1.0) * (1e-3 if n > p else 1e-2) ** _STEPS
