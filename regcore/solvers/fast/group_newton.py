"""The group lasso at every λ at once: ADMM to get near, and Newton's method to finish.

In the Gram matrix's eigenbasis an ADMM step is a few matrix products for the whole path, in all
folds. A few dozen steps find nearly all the groups that are not zero. On those the objective is
smooth, so Newton reaches rounding in a step or two, while the odd group enters or leaves.
"""

import numpy as np

from regcore.arrays import EPS, Array, Indices, nonzero_or_one
from regcore.certificates import kkt_residuals, relative_gaps
from regcore.losses.squared import Quadratic
from regcore.penalties.group import GroupLasso
from regcore.solvers.fast.linear import solve_damped
from regcore.solvers.fast.semismooth import newton_path

ADMM_STEPS, RELAXATION = 40, 1.8
ROUNDS = 15  # Newton has no line search here, so the general solver takes what is left unsettled
BATCH = 100_000  # entries in one stack of Newton systems; more would leave the cache


def group_path(
    problem: Quadratic,
    penalty: GroupLasso,
    lams: Array,
    start: Array | None,
    max_iter: int,
    gap: float = 0,
) -> Array:
    """`lams` fall; `start` has a good guess for each problem, which then replaces ADMM's.

    A fit is finished exactly, unless it comes within a `gap` above zero first.
    """
    if start is None:
        coefs = _admm(problem, penalty, lams, min(ADMM_STEPS, max_iter))
    else:
        coefs = start[:, None].repeat(len(lams), axis=1)
    for k, path in enumerate(coefs):
        single, first = problem.one(k), None if start is None else start[k : k + 1]
        for i in _settle(single, penalty, lams, path, min(ROUNDS, max_iter), gap):
            guess = path[i - 1 : i] if i else first
            path[i] = newton_path(single, penalty, lams[i : i + 1], guess, max_iter)[0, 0]
    return coefs


def _admm(problem: Quadratic, penalty: GroupLasso, lams: Array, steps: int) -> Array:
    """Over-relaxed ADMM on one array, `point`: its prox is the fit, and the rest is the dual."""
    variances, basis = np.linalg.eigh(problem.full_gram)
    variances, back = np.maximum(variances[:, None], 0), basis.mT.copy()
    # ρ does best between the loss's curvature and the penalty's, which falls with λ.
    share = lams / nonzero_or_one(penalty.norms(problem.corr).max(axis=1, keepdims=True))
    rho = 2 * nonzero_or_one(variances.mean(axis=2)) * np.sqrt(share.clip(EPS, 1))
    gain = RELAXATION / (variances + rho[..., None])
    ridge, keep = (problem.corr[:, None] @ basis * gain) @ back, rho[..., None] * gain
    point, coefs = np.zeros((2, *ridge.shape))
    threshold = (lams / rho)[..., None] * penalty.weights
    for _ in range(steps):
        point += ((2 * coefs - point) @ basis * keep) @ back + ridge - RELAXATION * coefs
        coefs = penalty.shrink(point, threshold)
    # The change of basis leaves rounding even on a column of zeros.
    return np.where(problem.full_gram.diagonal(0, 1, 2)[:, None] > 0, coefs, 0)


def _settle(
    problem: Quadratic, penalty: GroupLasso, lams: Array, coefs: Array, rounds: int, gap: float
) -> Indices:
    """Take Newton steps, in place. Returns the rows that are still not optimal."""
    rows, dust = np.arange(len(lams)), 32 * EPS * np.sqrt(problem.power[0])
    for attempt in range(rounds + 1):
        # At a knot, such as λ_max, rounding must not let a group in.
        coefs *= (penalty.norms(coefs * problem.size) > dust)[:, penalty.index]
        if gap:  # a fit that might be all zeros is always finished, so that λ_max keeps its meaning
            close = relative_gaps(problem, penalty, lams[rows], coefs[None, rows])[0] <= gap
            rows = rows[~close | (lams[rows] >= penalty.lam_max(problem.corr[0]))]
        rows = rows[~kkt_residuals(problem, penalty, lams[rows], coefs[rows])[1]]
        if not len(rows) or attempt == rounds:
            break
        coefs[rows] = _newton_step(problem, penalty, lams[rows], coefs[rows])
    return rows


def _newton_step(problem: Quadratic, penalty: GroupLasso, lams: Array, coefs: Array) -> Array:
    """A group at zero enters if its pull exceeds λw, and one that is carried past zero leaves."""
    index, limit = penalty.index, lams[:, None] * penalty.weights
    entry = (penalty.norms(coefs) == 0) / penalty.sums(problem.size[0] ** 2)
    coefs = coefs + penalty.shrink(problem.residual_corr(coefs[None])[0], limit) * entry[:, index]
    norms = penalty.norms(coefs)
    active, length = (norms > 0)[:, index], nonzero_or_one(norms)
    bend, unit = (limit / length)[:, index], coefs / length[:, index]
    sides = (problem.residual_corr(coefs[None])[0] - bend * coefs) * active
    moved, together = coefs.copy(), max(1, BATCH // len(index) ** 2)
    for first in range(0, len(lams), together):
        chunk = slice(first, first + together)
        used = np.flatnonzero(active[chunk].any(axis=0))
        gram, u = problem.full_gram[0].take(used, axis=0).take(used, axis=1), unit[chunk, used]
        systems = gram * active[chunk, used, None]  # an idle column's equation becomes b_j = 0
        # λw‖b_g‖ is straight along b_g, and bends by λw/‖b_g‖ across it.
        i, j = np.nonzero(index[used, None] == index[used])
        systems[:, i, j] += bend[chunk, used[i]] * ((i == j) - u[:, i] * u[:, j])
        damping = np.where(active[chunk, used], 16 * EPS, 1) * problem.size[0, used] ** 2
        np.einsum("kjj->kj", systems)[:] += damping
        moved[chunk, used] += solve_damped(systems, sides[chunk, used, None])[..., 0]
    crossed = (penalty.sums(moved * coefs) < 0) & (limit > 0)
    return np.where(active & ~crossed[:, index], moved, 0)
