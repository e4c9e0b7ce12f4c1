"""Judge any coefficients, wherever they came from, against the course's objective."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen, Mask
from regcore.certificates import judge, relative_gaps
from regcore.fitting import Task
from regcore.penalties.base import Penalty
from regcore.penalties.factored import with_factors
from regcore.prepare.checking import as_floats, as_lams, by_column
from regcore.prepare.grid import largest_lam
from regcore.prepare.options import Keywords, Options


@dataclass(frozen=True, eq=False)
class Diagnosis(Frozen):
    """One entry for each row of coefficients."""

    loss: Array
    objective: Array
    gap: Array  # relative to the null objective; NaN where no gap exists
    kkt: Array  # the largest violation of an optimality condition, in the units of λ
    optimal: Mask


@np.errstate(all="ignore")  # a diverged solver must get a verdict too
def diagnose(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lam: ArrayLike,
    coefs: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    intercept: bool = True,
    tol: float = Options.tol,
) -> Diagnosis:
    """Objective, duality gap and KKT violation under squared loss, at the best intercept.

    `coefs` is one vector or a row per candidate; `lam` is one value or one per row.
    """
    task = Task.of(X, y, penalty, False, {"intercept": intercept}, sample_weight)
    problem, _ = next(task.quadratics())
    rows = np.atleast_2d(as_floats(by_column(coefs, X, "coefs"), "coefs"))
    lams = as_lams(lam, "lam")
    if rows.ndim != 2 or rows.shape[1] != problem.corr.shape[1]:
        raise ValueError(f"coefs has the shape {rows.shape} but X has {problem.corr.size} columns")
    if len(lams) not in (1, len(rows)):
        raise ValueError(f"lam has {len(lams)} values but coefs has {len(rows)} rows")
    lams = np.broadcast_to(lams, len(rows))
    corr = problem.residual_corr(rows[None])
    loss = problem.loss(rows[None], corr)[0]
    return Diagnosis(
        loss,
        loss + lams * penalty.values(rows),
        relative_gaps(problem, penalty, lams, rows[None])[0],
        penalty.violation(rows, corr[0], lams, problem.size[0]).max(axis=1),
        judge(problem, penalty, lams, rows[None], tol).converged[0],
    )


def lam_max(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    *,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> float | None:
    """The smallest λ at which the fit's penalty is zero; None if there is none."""
    penalty = with_factors(penalty, penalty_factor, X)
    problem, _ = next(Task.of(X, y, penalty, False, keywords, sample_weight).problems())
    return largest_lam(problem, penalty)
