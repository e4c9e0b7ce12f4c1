"""The elastic net and the group lasso, by Newton's method on an active set.

Both are Σ_g w_g·‖b_g‖ + Σ_j r_j·b_j²/2; in the elastic net each column is its own group. On the
groups that are not zero, the active set, that is smooth. So take a Newton step on them, drop the
groups that it carried past zero, add those whose pull exceeds λw, and repeat (block principal
pivoting; Júdice and Pires, 1994). Many values of λ, and all folds, take their steps together.
"""

from typing import Any

import numpy as np

from regcore.arrays import EPS, Array, Mask, nonzero_or_one
from regcore.certificates import ROUNDING
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import strengths
from regcore.penalties.group import GroupLasso
from regcore.solvers.fast.linear import SMALL, conjugate_gradients, solve_on
from regcore.solvers.fast.repair import sure_fit
from regcore.solvers.textbook.admm import admm_round

ROUNDS = 25  # there is no line search, so guesses can still cycle
ADMM_STEPS, RELAXATION = 30, 1.8
TOGETHER = 12  # values of λ that start from the same fit
FLAT = 0.01  # a curvature this low, on columns of size 1, means nearly dependent columns
LONG_SOLVE = 1e8  # Σ (active columns)³, past which conjugate gradients are faster


def active_set_path(
    problem: Quadratic,
    penalty: Penalty,
    lams: Array,
    start: Array | None,
    max_iter: int,
    together: int = TOGETHER,
) -> Array:
    """`lams` fall; `start` is a guess for each problem, such as its solution at a nearby λ."""
    (stack, p), rounds = problem.corr.shape, min(ROUNDS, max_iter)
    from_admm = start is None and isinstance(penalty, GroupLasso)
    coefs = np.zeros((stack, 1 + len(lams), p))  # the start, and then the fits
    coefs[:, 0] = 0 if start is None else start
    first, together = 0, len(lams) if from_admm or p <= SMALL else together
    while first < len(lams):
        some, fits = lams[first : first + together], coefs[:, first + 1 : first + 1 + together]
        fits[:] = _admm(problem, penalty, some, rounds) if from_admm else coefs[:, first, None]
        if first > 1 and lams[first - 2] > lams[first - 1]:  # a path is nearly straight
            reach = (some[:, None] - lams[first - 1]) / (lams[first - 1] - lams[first - 2])
            ahead = fits + reach.clip(0, TOGETHER) * (fits - coefs[:, first - 1, None])
            fits[:] = ahead * (ahead * fits > 0)
        for k, i in np.argwhere(~settle(problem, penalty, some, fits, rounds)).tolist():
            together = max(1, together // 2)
            fits[k, i] = sure_fit(problem.one(k), penalty, some[i], coefs[k, first + i], max_iter)
        first += len(some)
    return coefs[:, 1:]


def settle(problem: Quadratic, penalty: Penalty, lams: Array, coefs: Array, rounds: int) -> Mask:
    """Take Newton steps, in place. Returns which fits are optimal."""
    groups = penalty if isinstance(penalty, GroupLasso) else None
    p = coefs.shape[2]
    w, r = (groups.weights[groups.index], np.zeros(p)) if groups else strengths(penalty, p)

    def dot(a: Array, b: Array) -> Array:  # for each column, over its group
        return groups.sums(a * b)[:, groups.index] if groups else a * b

    def norm(a: Array) -> Array:
        return np.sqrt(dot(a, a)) if groups else np.abs(a)

    settled, heading = np.zeros(coefs.shape[:2], dtype=bool), coefs.copy()
    cut_short = np.zeros_like(settled)  # such a fit finishes its step before any column enters
    for attempt in range(rounds + 1):
        k, i = np.nonzero(~settled)
        b, size, y_size = coefs[k, i], problem.size[k], np.sqrt(problem.power[k, None])
        limit, ridge = lams[i, None] * w, lams[i, None] * r
        # 1. Guess the active set. At a knot, such as λ_max, rounding must not let a group in.
        pull, spread = problem.residual_corr(coefs)[k, i], norm(size)
        curvature, dust, length = spread**2 + ridge, 32 * EPS * y_size * spread, norm(b)
        excess = norm(pull) - limit
        enters = (length == 0) & (excess > dust) & ~cut_short[k, i, None]
        stays = (length * curvature > dust) & ((dot(b, heading[k, i]) > 0) | (limit == 0))
        b = np.where(enters, pull * excess / (excess + limit) / curvature, np.where(stays, b, 0))
        if (coefs[k, i] != b).any():
            coefs[k, i], length = b, norm(b)
            pull = problem.residual_corr(coefs)[k, i]
        # 2. Stop where the guess stood, and the pull balances the penalty's slope.
        active, heading[k, i] = enters | stays, b
        unit = b / nonzero_or_one(length)
        broken = (pull - ridge * b - limit * unit) * active / size
        noise = ROUNDING / 4 * (y_size[:, 0] + np.vecdot(np.abs(b), size))
        idle_pull = np.where(active, 0, norm(pull) - limit - dust).max(axis=1)
        going = ~((np.abs(broken).max(axis=1) <= noise) & (idle_pull <= 0))
        settled[k, i] = ~going
        if attempt == rounds or not going.any():
            break
        # 3. Step, on columns of size 1. λw‖b_g‖ is straight along b_g, and bends across it.
        bend, dent = 0.0 * ridge, None
        if groups:
            bend = limit / nonzero_or_one(length)
            dent = groups.index, (np.sqrt(bend) * unit / size)[going]
        ridges = (ridge + bend) / size**2 + 16 * EPS
        k, i, b, size, ridges, broken, active = (
            each[going] for each in (k, i, b, size, ridges, broken, active)
        )
        system = problem.unit_gram, k, ridges, broken, active
        long = not groups and (active.sum(axis=1) ** 3).sum() > LONG_SOLVE * len(coefs)
        step = conjugate_gradients(*system) if long else solve_on(*system, dent)
        # 4. Along dependent columns a step is huge, and flips many signs. Stop at the first zero.
        if not groups:
            overshoot = (-step * (w > 0) / nonzero_or_one(b * size)).max(axis=1)
            flat = np.vecdot(step, broken) < FLAT * np.vecdot(step, step)
            cut_short[k, i] = short = flat & (overshoot > 1)
            step[short] *= (1 + 1e-9) / overshoot[short, None]  # just past it, to be dropped
        coefs[k, i] += step / size
    return settled


def _admm(problem: Quadratic, penalty: Penalty, lams: Array, rounds: int) -> Array:
    """A guess at every λ, for groups. In the Gram's eigenbasis, a ridge fit is a rescaling."""
    variances, basis = np.linalg.eigh(problem.full_gram)
    variances, back = np.maximum(variances[:, None], 0), basis.mT.copy()
    # ρ does best between the loss's curvature and the penalty's, which falls with λ.
    tops = np.array([[penalty.lam_max(corr) or 1.0] for corr in problem.corr])
    rho = 2 * nonzero_or_one(variances.mean(axis=2)) * np.sqrt((lams / tops).clip(EPS, 1))
    gain = RELAXATION / (variances + rho[..., None])
    ridge, keep = (problem.corr[:, None] @ basis * gain) @ back, rho[..., None] * gain
    steps: Any = (lams / rho)[..., None]  # the group prox takes a step for each row

    def fit(target: Array) -> Array:  # overshooting from z speeds ADMM up
        return np.asarray((target @ basis * keep) @ back + ridge + (1 - RELAXATION) * z)

    z, u = np.zeros((2, *ridge.shape))
    for _ in range(ADMM_STEPS if rounds == ROUNDS else rounds):
        _, z, u = admm_round(fit, lambda point: penalty.prox(point, steps), z, u)
    # The change of basis leaves rounding even on a column of zeros.
    return np.where(problem.full_gram.diagonal(0, 1, 2)[:, None] > 0, z, 0)
