"""Proof that coefficients are optimal, computed from the coefficients alone.

The duality gap bounds how far the objective is above its minimum. The optimality (KKT)
residual says how far the conditions for a minimum are from holding. A fit has converged
when its gap meets `tol`, or when its residual is as small as rounding allows: with widely
different units, even the exact optimum shows a gap.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regcore.arrays import EPS, Array, Mask, every, nonzero_or_one, row_dot
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty

ROUNDING = 128 * EPS


class ConvergenceWarning(UserWarning):
    """A solver stopped before it could certify its answer."""


@dataclass(frozen=True)
class Certificate:
    """A duality gap relative to the null objective, or a column-scaled optimality residual."""

    kind: Literal["duality_gap", "kkt_residual"]
    value: float


@dataclass(frozen=True)
class Verdicts:
    """The certificates of many fits, as arrays of the shape (problems, values of λ)."""

    value: Array
    is_gap: Mask
    converged: Mask


def relative_gaps(problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array) -> Array:
    """(primal − dual) ÷ null objective, with the rescaled residual as dual point; NaN if none."""
    corr = problem.residual_corr(coefs)
    dual = penalty.dual(corr, lams)
    if dual is None:
        return np.full(coefs.shape[:-1], np.nan)
    shrink, conjugate = dual
    gap = lams * penalty.values(coefs) + conjugate
    if isinstance(shrink, float) and shrink == 1:
        gap -= row_dot(coefs, corr)
    else:
        gap += (1 - shrink) ** 2 * problem.loss(coefs, corr) - shrink * row_dot(coefs, corr)
    gap *= 2 / nonzero_or_one(problem.power)[:, None]
    return np.abs(gap) if every(lams) else np.where(lams > 0, np.abs(gap), np.nan)


def kkt_residuals(
    problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array
) -> tuple[Array, Mask]:
    """For one problem: the worst scaled violation at each λ, and whether it is mere rounding."""
    size, y_size = problem.size[0], np.sqrt(nonzero_or_one(problem.power)[0])
    corr = problem.residual_corr(coefs[None])
    residual = (penalty.violation(coefs, corr[0], lams, size) / size).max(axis=1) / y_size
    # Large terms that cancel leave more rounding, but an absurd fit must not pass for that.
    cancellation = 1 + np.abs(coefs) @ size / y_size
    return residual, residual <= ROUNDING * np.minimum(cancellation, 1e9)


def judge(problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array, tol: float) -> Verdicts:
    value = relative_gaps(problem, penalty, lams, coefs)
    converged = value <= tol
    is_gap = converged.copy()
    if every(converged):
        return Verdicts(value, is_gap, converged)
    for k in np.flatnonzero(~converged.all(axis=1)).tolist():
        rest = np.flatnonzero(~converged[k])
        residual, at_rounding = kkt_residuals(problem.one(k), penalty, lams[rest], coefs[k, rest])
        has_gap = ~np.isnan(value[k, rest])
        converged[k, rest] = at_rounding | (~has_gap & (residual <= tol))
        is_gap[k, rest] = has_gap & ~at_rounding
        value[k, rest] = np.where(is_gap[k, rest], value[k, rest], residual)
    return Verdicts(value, is_gap, converged)
