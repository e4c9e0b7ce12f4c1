"""Which solver runs when. Whatever runs, the answer is certified, and repaired if need be."""

from functools import partial

import numpy as np

from regcore.arrays import Array, Mask
from regcore.certificates import Verdicts, judge
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.penalties.fused import FusedLasso
from regcore.penalties.group import GroupLasso
from regcore.prepare.options import Options
from regcore.solvers.fast import active_set, homotopy, pivoting, runs, spectral_admm
from regcore.solvers.fast.group_newton import group_path
from regcore.solvers.fast.linear import SMALL
from regcore.solvers.fast.ridge import ridge_path
from regcore.solvers.fast.semismooth import newton_path
from regcore.solvers.fast.working_set import on_working_set
from regcore.solvers.textbook.running import run_to_the_end

DRIFT = 1e-11  # default fits are exact, so a gap above this means that rounding has piled up


@np.errstate(all="ignore")  # a singular step gives NaN, which the certificate catches
def solve(
    problem: Quadratic, penalty: Penalty, lams: Array, options: Options, start: Array | None = None
) -> tuple[Array, Verdicts]:
    """Coefficients and their certificates, for `lams` in falling order.

    `start` has a guess for each problem, if there are good ones.
    """
    textbook = options.solver != "auto"
    coefs = (run_to_the_end if textbook else fastest)(problem, penalty, lams, options, start)
    verdicts = judge(problem, penalty, lams, coefs, options.tol)
    if textbook:
        unfinished = verdicts.converged  # a small gap still leaves the coefficients inexact
    elif wants_less(options):
        unfinished = ~verdicts.converged
    else:
        unfinished = ~verdicts.converged | (verdicts.is_gap & (verdicts.value > DRIFT))
    if not unfinished.any():
        return coefs, verdicts
    _finish(problem, penalty, lams, coefs, unfinished, options, start)
    return coefs, judge(problem, penalty, lams, coefs, options.tol)


def fastest(
    problem: Quadratic, penalty: Penalty, lams: Array, options: Options, start: Array | None
) -> Array:
    l1_ratio = l1_share(penalty)
    if l1_ratio == 0 or (lams[0] == 0 and _never_binds(penalty, problem)):
        return ridge_path(problem, lams)
    if lams[-1] == 0 < lams[0]:
        parts = lams[lams > 0], lams[lams == 0]
        return np.hstack([fastest(problem, penalty, part, options, start) for part in parts])
    # The exact type is asked for, because a subclass may change the penalty.
    if type(penalty) is GroupLasso and problem.gram is not None:
        gap = options.tol if wants_less(options) and start is None else 0
        return group_path(problem, penalty, lams, start, options.max_iter, gap)
    if type(penalty) is FusedLasso and problem.gram is not None:
        return runs.fused_path(problem, penalty, lams, start, options.max_iter)
    if l1_ratio is None:
        return newton_path(problem, penalty, lams, start, options.max_iter)
    if problem.gram is None:
        exact = partial(_exact_sparse, penalty=penalty, options=options)
        return on_working_set(exact, problem, lams, l1_ratio)
    if start is not None:
        return pivoting.elastic_net_path(problem, lams, l1_ratio, start)
    return _sparse(problem, lams, None, l1_ratio, options)


def _from_admm(problem: Quadratic, lams: Array, l1_ratio: float, options: Options) -> Array:
    """ADMM finds the signs and pivoting the exact answer, unless ADMM's own is good enough."""
    enough = options.tol >= spectral_admm.FINEST
    coefs, close = spectral_admm.approximate_path(
        problem, lams, l1_ratio, max(options.tol, spectral_admm.FINEST)
    )
    rest = np.flatnonzero(~(close & enough))
    if len(rest):
        coefs[rest] = pivoting.polish(problem, lams[rest], l1_ratio, coefs[None, rest])[0]
    return coefs


def _never_binds(penalty: Penalty, problem: Quadratic) -> bool:
    """Whether λ = 0 is least squares. A constraint, such as b ≥ 0, holds at λ = 0 too."""
    return l1_share(penalty) is not None or bool(
        np.isfinite(penalty.values(ridge_path(problem, np.zeros(1)))).all()
    )


def _sparse(
    problem: Quadratic, lams: Array, start: Array | None, l1_ratio: float, options: Options
) -> Array:
    if l1_ratio == 1:
        return homotopy.lasso_path(problem, lams, start)
    stack, p = problem.corr.shape
    # With few columns, exact answers come sooner from pivoting alone.
    if (wants_less(options) or p > SMALL) and spectral_admm.suits(problem, lams):
        return np.array([_from_admm(problem.one(k), lams, l1_ratio, options) for k in range(stack)])
    return pivoting.elastic_net_path(problem, lams, l1_ratio, start)


def _exact_sparse(
    problem: Quadratic, lams: Array, start: Array | None, penalty: Penalty, options: Options
) -> Array:
    coefs = _sparse(problem, lams, start, l1_share(penalty) or 0, options)
    unfinished = ~judge(problem, penalty, lams, coefs, options.tol).converged
    _finish(problem, penalty, lams, coefs, unfinished, options)
    return coefs


def _finish(
    problem: Quadratic,
    penalty: Penalty,
    lams: Array,
    coefs: Array,
    unfinished: Mask,
    options: Options,
    start: Array | None = None,
) -> None:
    """Solve exactly, in place, from the better of this attempt and the fit at the λ before."""
    l1_ratio, firsts = l1_share(penalty), np.zeros_like(coefs[:, 0]) if start is None else start
    for k in np.flatnonzero(unfinished.any(axis=1)).tolist():
        single = problem.one(k)
        for i in np.flatnonzero(unfinished[k]):
            if l1_ratio == 0 or (lams[i] == 0 and _never_binds(penalty, single)):
                coefs[k, i] = ridge_path(single, lams[i : i + 1])
                continue
            before = coefs[k, i - 1] if i else firsts[k]
            guess = _lowest(single, penalty, lams[i], np.array([before, coefs[k, i]]))
            if l1_ratio is not None:
                coefs[k, i] = active_set.finish(single, l1_ratio, lams[i], guess, options.max_iter)
            elif type(penalty) is FusedLasso:
                coefs[k, i] = runs.finish(single, penalty, lams[i], guess, options.max_iter)
            else:
                coefs[k, i] = newton_path(
                    single, penalty, lams[i : i + 1], guess[None], options.max_iter
                )


def _lowest(problem: Quadratic, penalty: Penalty, lam: float, starts: Array) -> Array:
    loss = problem.loss(starts[None], problem.residual_corr(starts[None]))[0]
    objective = np.nan_to_num(loss + lam * penalty.values(starts), nan=np.inf)
    best: Array = starts[objective.argmin()]
    return best


def wants_less(options: Options) -> bool:
    """Whether the caller has asked for less accuracy than the default, which is exact."""
    return options.tol > Options.tol
