"""Which solver runs when. Whatever runs, the answer is certified, and repaired if need be."""

from functools import partial

import numpy as np

from regcore.arrays import Array
from regcore.certificates import Verdicts, judge
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.factored import net_share
from regcore.penalties.fused import FusedLasso
from regcore.penalties.group import GroupLasso
from regcore.prepare.options import Options
from regcore.solvers.fast.active_set import active_set_path, settle
from regcore.solvers.fast.homotopy import lasso_path
from regcore.solvers.fast.repair import repair
from regcore.solvers.fast.ridge import is_ridge, is_steady, ridge_path
from regcore.solvers.fast.runs import fused_path
from regcore.solvers.fast.semismooth import newton_path
from regcore.solvers.fast.working_set import on_working_set
from regcore.solvers.textbook.running import run_to_the_end

DRIFT = 1e-11  # fits are exact, so a certificate above this means that rounding has piled up


def fastest(
    problem: Quadratic, penalty: Penalty, lams: Array, options: Options, start: Array | None
) -> Array:
    """The first line that applies. Types must match exactly: a subclass may change the penalty."""
    a, kind, wide = net_share(penalty), type(penalty), problem.gram is None
    warm = start is not None and lams[-1] > 0 and not wide  # the active set then spares an SVD
    if is_ridge(problem, penalty, lams[0]) and (not warm or is_steady(problem, lams[-1])):
        return ridge_path(problem, penalty, lams)
    if lams[-1] == 0 < lams[0]:
        parts = lams[lams > 0], lams[lams == 0]
        return np.hstack([fastest(problem, penalty, part, options, start) for part in parts])
    if a is not None and wide:
        return on_working_set(partial(_resume, options), problem, penalty, lams)
    if a == 1 and start is None:
        return lasso_path(problem, penalty, lams)
    if a is not None or (kind is GroupLasso and not wide):
        return active_set_path(problem, penalty, lams, start, options.max_iter)
    if isinstance(penalty, FusedLasso) and kind is FusedLasso and not wide:
        return fused_path(problem, penalty, lams, start, options.max_iter)
    return newton_path(problem, penalty, lams, start, options.max_iter)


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
    else:
        exact = verdicts.is_gap | (bool(net_share(penalty)) & (lams > 0))
        unfinished = ~verdicts.converged | (exact & (verdicts.value > DRIFT))
    if not unfinished.any():
        return coefs, verdicts
    drifted = unfinished & verdicts.converged & (lams > 0)
    if net_share(penalty) and problem.gram is not None and (some := drifted.any(axis=0)).any():
        # Their signs are right, so one Newton step for all of them usually does it.
        polished = coefs[:, some]
        drifted[:, some] &= settle(problem, penalty, lams[some], polished, rounds=2)
        coefs[drifted], unfinished = polished[drifted[:, some]], unfinished & ~drifted
    repair(problem, penalty, lams, coefs, unfinished, options.max_iter, start)
    return coefs, judge(problem, penalty, lams, coefs, options.tol)


def _resume(
    options: Options, problem: Quadratic, penalty: Penalty, lams: Array, start: Array
) -> Array:
    """Carry on from `start`, the exact fit at a larger λ."""
    if (a := net_share(penalty) or 0) < 1:
        together = 2 if a > 0.6 else len(lams)  # with little ridge, far starts let in too many
        return active_set_path(problem, penalty, lams, start, options.max_iter, together)
    coefs = lasso_path(problem, penalty, lams, start)
    unfinished = ~judge(problem, penalty, lams, coefs, Options.tol).converged
    repair(problem, penalty, lams, coefs, unfinished, options.max_iter, start)
    return coefs
