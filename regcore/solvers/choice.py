"""Which solver runs when. Whatever runs, the answer is certified, and repaired if need be."""

from functools import partial

import numpy as np

from regcore.arrays import Array, Mask
from regcore.certificates import Verdicts, judge
from regcore.options import Options
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.quadratic import Quadratic
from regcore.solvers import active_set, homotopy, pivoting
from regcore.solvers.ridge import ridge_path
from regcore.solvers.textbook import run_to_the_end
from regcore.solvers.working_set import on_working_set

DRIFT = 1e-11  # the fast solvers are exact, so a gap above this means that rounding has piled up


@np.errstate(all="ignore")  # a singular step gives NaN, which the certificate catches
def solve(
    problem: Quadratic, penalty: Penalty, lams: Array, options: Options
) -> tuple[Array, Verdicts]:
    """Coefficients and their certificates, for `lams` in falling order."""
    if options.solver == "auto":
        coefs = _fastest(problem, penalty, lams, options)
        verdicts = judge(problem, penalty, lams, coefs, options.tol)
        unfinished = ~verdicts.converged | (verdicts.is_gap & (verdicts.value > DRIFT))
    else:
        coefs = run_to_the_end(
            options.solver, problem, penalty, lams, options.tol, options.max_iter
        )
        verdicts = judge(problem, penalty, lams, coefs, options.tol)
        unfinished = verdicts.converged  # a small gap still leaves the coefficients inexact
    if not unfinished.any():
        return coefs, verdicts
    _finish(problem, penalty, lams, coefs, unfinished, options)
    return coefs, judge(problem, penalty, lams, coefs, options.tol)


def _fastest(problem: Quadratic, penalty: Penalty, lams: Array, options: Options) -> Array:
    l1_ratio = l1_share(penalty)
    if l1_ratio == 0 or lams[0] == 0:
        return ridge_path(problem, lams)
    if lams[-1] == 0:
        parts = lams[lams > 0], lams[lams == 0]
        return np.hstack([_fastest(problem, penalty, part, options) for part in parts])
    if l1_ratio is None:
        raise ValueError("penalty must be Ridge, Lasso or ElasticNet")
    if problem.gram is None:
        exact = partial(_exact_sparse, penalty=penalty, options=options)
        return on_working_set(exact, problem, lams, l1_ratio)
    return _sparse(problem, lams, None, l1_ratio)


def _sparse(problem: Quadratic, lams: Array, start: Array | None, l1_ratio: float) -> Array:
    if l1_ratio == 1:
        return homotopy.lasso_path(problem, lams, start)
    return pivoting.elastic_net_path(problem, lams, l1_ratio, start)


def _exact_sparse(
    problem: Quadratic, lams: Array, start: Array | None, penalty: Penalty, options: Options
) -> Array:
    coefs = _sparse(problem, lams, start, l1_share(penalty) or 0)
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
) -> None:
    """Solve exactly, in place, from the better of this attempt and the fit at the λ before."""
    l1_ratio = l1_share(penalty)
    for k in np.flatnonzero(unfinished.any(axis=1)).tolist():
        single = problem.one(k)
        for i in np.flatnonzero(unfinished[k]):
            if l1_ratio == 0 or lams[i] == 0:
                coefs[k, i] = ridge_path(single, lams[i : i + 1])
            elif l1_ratio is not None:
                starts = np.array(
                    [coefs[k, i - 1] if i else np.zeros_like(coefs[k, i]), coefs[k, i]]
                )
                start = _lowest(single, penalty, lams[i], starts)
                coefs[k, i] = active_set.finish(single, l1_ratio, lams[i], start, options.max_iter)


def _lowest(problem: Quadratic, penalty: Penalty, lam: float, starts: Array) -> Array:
    loss = problem.loss(starts[None], problem.residual_corr(starts[None]))[0]
    objective = np.nan_to_num(loss + lam * penalty.values(starts), nan=np.inf)
    best: Array = starts[objective.argmin()]
    return best
