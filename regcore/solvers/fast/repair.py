"""The slow but sure step that finishes what a fast solver leaves.

With its zeros, ties and signs held, an elastic net or a fused lasso is quadratic. Step towards
that minimum, but stop where a coefficient reaches zero or two neighbours meet. Once at the
minimum, free the one stretch that is pulled hardest. The objective never rises (feature-sign
search; Lee et al., 2007). Any other penalty goes to the general solver.
"""

import numpy as np

from regcore.arrays import EPS, Array, Mask
from regcore.certificates import ROUNDING
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import net_share, strengths
from regcore.penalties.fused import FusedLasso, Runs, levels_and_jumps
from regcore.solvers.fast.linear import solve_damped
from regcore.solvers.fast.ridge import is_ridge, ridge_path
from regcore.solvers.fast.semismooth import newton_path


def repair(
    problem: Quadratic,
    penalty: Penalty,
    lams: Array,
    coefs: Array,
    unfinished: Mask,
    max_iter: int,
    start: Array | None,
) -> None:
    """Solve again, in place, from the better of this attempt and the fit at the λ before."""
    firsts = np.zeros_like(coefs[:, 0]) if start is None else start
    for k in np.flatnonzero(unfinished.any(axis=1)).tolist():
        single = problem.one(k)
        for i in np.flatnonzero(unfinished[k]):
            starts = np.array([coefs[k, i - 1] if i else firsts[k], coefs[k, i]])
            loss = single.loss(starts[None], single.residual_corr(starts[None]))[0]
            best = np.nan_to_num(loss + lams[i] * penalty.values(starts), nan=np.inf).argmin()
            coefs[k, i] = sure_fit(single, penalty, lams[i], starts[best], max_iter)


def sure_fit(problem: Quadratic, penalty: Penalty, lam: float, coef: Array, max_iter: int) -> Array:
    """The solution of a single problem, from any starting point and in any units."""
    if is_ridge(problem, penalty, lam):
        return ridge_path(problem, penalty, np.array([lam])).ravel()
    if net_share(penalty) is None and type(penalty) is not FusedLasso:
        return newton_path(problem, penalty, np.array([lam]), coef[None], max_iter).ravel()
    size, p = problem.size[0], len(coef)
    if isinstance(penalty, FusedLasso):
        l1, l2, link = np.full(p, penalty.l1_ratio), np.zeros(p), 1 - penalty.l1_ratio
    else:
        (l1, l2), link = strengths(penalty, p), 0.0
    kinked, signs = np.array([l1, np.full(p, link)]) > 0, np.sign(levels_and_jumps(coef))
    for _ in range(min(max_iter, 50 * p)):
        pull = problem.residual_corr(coef[None, None])[0, 0] - lam * l2 * coef
        runs = Runs(signs, l1, link)
        noise = ROUNDING / 8 * (np.sqrt(problem.power[0]) + np.abs(coef) @ size)
        if (np.abs(runs.sums(pull - lam * runs.slope)) <= noise * runs.sums(size**2) ** 0.5).all():
            if isinstance(penalty, FusedLasso):
                move = penalty.hardest_pull(coef, pull, lam, size, noise)
            else:
                excess = np.where(coef == 0, np.abs(pull) - lam * l1, 0) / size
                move = pull * (np.arange(p) == excess.argmax()) * (excess > noise)
            if not move.any():
                break
            signs = np.where(signs, signs, np.sign(levels_and_jumps(move)))
            runs = Runs(signs, l1, link)
        # The damping turns a singular system into a long step, which a kink then cuts short.
        scale = runs.sums(size**2) ** 0.5
        system = runs.merged(problem.gram_of(runs.columns)) / np.outer(scale, scale)
        system += np.diag(lam * runs.sums(l2) / scale**2 + 4 * EPS * len(scale))
        step = runs.spread(solve_damped(system, runs.sums(pull - lam * runs.slope) / scale) / scale)
        now, change = levels_and_jumps(coef), levels_and_jumps(step)
        closing = (change * signs < 0) & kinked & ((now != 0) | (link > 0))
        reach = np.divide(-now, change, out=np.full(now.shape, np.inf), where=closing)
        length = min(1.0, reach.min())
        signs[reach <= length] = 0
        coef = Runs(signs, l1, link).levelled(coef + length * step, size)
        if length:  # otherwise one end of a split has closed again, and the other stays open
            signs = np.sign(levels_and_jumps(coef))
    return coef
