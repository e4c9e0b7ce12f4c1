"""Proof that coefficients are optimal, computed from the coefficients alone.

The duality gap bounds how far the objective is above its minimum. The optimality (KKT)
residual says how far the conditions for a minimum are from holding. A fit has converged
when its gap meets `tol`, or when its residual is as small as rounding allows: with widely
different units, even the exact optimum shows a gap. But on nearly dependent columns a tiny
residual can hide a long way down, so a residual counts only once that is ruled out.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regcore.arrays import EPS, Array, Mask, every, nonzero_or_one, row_dot
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share

ROUNDING = 128 * EPS
HIDDEN = 1e-8  # the share of the null objective that a residual may leave unaccounted for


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


@np.errstate(all="ignore")
def hidden_descent(
    problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array, residual: Array
) -> Array:
    """For one problem: about how far the objective could still fall, relative to the null one.

    A slope v against a curvature c leads v²/2c further down. The penalty's own curvature is
    often enough to rule that out; otherwise it takes the loss's, direction by direction.
    """
    size, power = problem.size[0], nonzero_or_one(problem.power)[0]
    slope = residual * np.sqrt(power) + EPS * (np.abs(coefs) @ size)  # and what a Gram cannot see
    free, values = penalty.free_directions(len(size)), penalty.values(coefs)
    curvature = lams * values / row_dot(coefs, coefs) / size.max() ** 2
    if len(free):
        curvature[values == 0] = np.inf  # at the penalty's kink
    curvature[~coefs.any(axis=1)] = np.inf
    curvature[slope * size.max() >= lams] = 0  # drowned by the slope
    if len(free) > 1:  # free columns may be dependent among themselves
        held = problem.restricted(np.flatnonzero(free.any(axis=0))).least_curvature
        curvature = np.minimum(curvature, held)
    descent = np.where(slope == 0, 0, slope**2 / curvature / power)
    if not (rest := ~(descent <= HIDDEN)).any():
        return descent
    descent[rest] = slope[rest] ** 2 / (curvature[rest] + problem.least_curvature) / power
    # For least squares and ridge, the rows show exactly what is left to explain.
    for i in np.flatnonzero(~(descent <= HIDDEN) & ((lams == 0) | (l1_share(penalty) == 0))):
        descent[i] = problem.left_to_explain(coefs[i], lams[i]) / power
    return descent


def judge(problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array, tol: float) -> Verdicts:
    value = relative_gaps(problem, penalty, lams, coefs)
    # Huge coefficients that cancel blur the gap itself, which may then be small by chance.
    blur = EPS * (np.abs(coefs) @ problem.size[:, :, None])[..., 0] ** 2
    converged = (value <= tol) & (blur <= HIDDEN * problem.power[:, None])
    is_gap = converged.copy()
    if every(converged):
        return Verdicts(value, is_gap, converged)
    for k in np.flatnonzero(~converged.all(axis=1)).tolist():
        single, rest = problem.one(k), np.flatnonzero(~converged[k])
        residual, at_rounding = kkt_residuals(single, penalty, lams[rest], coefs[k, rest])
        has_gap = ~np.isnan(value[k, rest])
        small = at_rounding | (~has_gap & (residual <= tol))
        if len(sure := rest[small]):
            descent = hidden_descent(single, penalty, lams[sure], coefs[k, sure], residual[small])
            converged[k, sure] = descent <= max(tol, HIDDEN)
            residual[small] = np.where(converged[k, sure], residual[small], descent)
        is_gap[k, rest] = has_gap & ~converged[k, rest]
        value[k, rest] = np.where(is_gap[k, rest], value[k, rest], residual)
    return Verdicts(value, is_gap, converged)
