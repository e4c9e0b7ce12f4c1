"""Logistic loss with any penalty (Lee, Sun and Saunders, 2014).

Replace the loss by its second-order model, solve that with a solver for squared loss, and step
towards the answer. Dividing each model by its λ gives all of them λ = 1, so that neighbouring
values of λ can be solved as one stack.
"""

import numpy as np

from regcore.arrays import Array, Indices, Mask
from regcore.certificates import Verdicts
from regcore.losses.logistic import LogLoss, log_loss
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import Ridge, l1_share
from regcore.prepare.options import Options
from regcore.solvers.fast.choice import fastest, solve, wants_less
from regcore.solvers.fast.logistic_signs import SPACING, anchors_of, path_from_anchors

USUAL_STEPS, NEWTON_STEPS = 7, 100
SETTLED = 1e-6  # a change in the scores so small that the next would be rounding
EXACT = 1e-11  # a miss of the optimality conditions, as a share of λ, that is near rounding
NEWCOMERS = 50  # columns let in at once


@np.errstate(all="ignore")
def logistic_path(
    problem: LogLoss, penalty: Penalty, lams: Array, options: Options
) -> tuple[Array, Array, Verdicts]:
    """Intercepts, coefficients and certificates, for `lams` in falling order."""
    n, p = problem.X.shape
    null_corr(problem, penalty.free_directions(p))  # refuses classes that no λ can hold back
    fits, settled = np.zeros((len(lams), 1 + p)), np.zeros(len(lams), dtype=bool)
    null, positive = np.append(problem.null_score, np.zeros(p)), np.count_nonzero(lams)
    if (l1_ratio := l1_share(penalty)) is not None and _suits_anchors(problem, lams, options):
        fits[:positive], settled[:positive] = _by_anchors(
            problem, penalty, l1_ratio, lams[:positive], options
        )
        verdicts = problem.judge(penalty, lams, fits, options.tol)
        settled &= verdicts.converged[0]
        if settled.all():
            return fits[None, :, 0], fits[None, :, 1:], verdicts
    together = max(1, min(150_000 // (n * p), 20_000 // (p * p)))
    for first in range(0, positive, together):
        rows = first + np.flatnonzero(~settled[first : min(first + together, positive)])
        if len(rows):
            trial = np.tile(fits[rows[0] - 1] if rows[0] else null, (len(rows), 1))
            settled[rows] = _descend(problem, penalty, lams[rows], trial, options)
            fits[rows] = trial
    if positive < len(lams):
        cause = "at lam = 0; any lam above zero gives one"
        fits[positive:], settled[positive:] = _unpenalised(problem, penalty, options, cause)
    verdicts = problem.judge(penalty, lams, fits, options.tol)
    verdicts.converged[0] &= settled  # a flat slope on the way to infinity is no optimum
    return fits[None, :, 0], fits[None, :, 1:], verdicts


def _suits_anchors(problem: LogLoss, lams: Array, options: Options) -> bool:
    """A long path, a Hessian for each λ that fits in memory, and no wish for another solver."""
    n, p = problem.X.shape
    many = np.count_nonzero(lams) > 2 * SPACING
    usual = options.solver == "auto" and options.max_iter >= NEWTON_STEPS
    return bool(many and usual and p < n and len(lams) * p * p <= 40_000_000)


def _by_anchors(
    problem: LogLoss, penalty: Penalty, l1_ratio: float, lams: Array, options: Options
) -> tuple[Array, Mask]:
    """Start the anchors from the path of the second-order model at b = 0."""
    n, p = problem.X.shape
    model, _ = problem.quadratic(np.full((1, n), problem.null_score), np.arange(p), np.ones(1))
    coefs = np.nan_to_num(fastest(model, penalty, anchors_of(lams), options, None)[0])
    starts = np.column_stack([np.full(len(coefs), problem.null_score), coefs])
    accuracy = options.tol if wants_less(options) else min(options.tol, EXACT)
    return path_from_anchors(problem, l1_ratio, lams, starts, accuracy)


def null_corr(problem: LogLoss, free: Array) -> Array:
    """Xᵀ(y − probability)/n when only the unpenalised directions are fitted."""
    scores = np.full(len(problem.y), problem.null_score)
    if len(free):
        reduced = LogLoss(problem.X @ free.T, problem.y, problem.intercept, problem.weights)
        with np.errstate(all="ignore"):
            fit, _ = _unpenalised(
                reduced, Ridge(), Options(), "with these columns left unpenalised"
            )
        scores = reduced.scores(fit)
    return (problem.residuals(scores) * problem.shares) @ problem.X


def _unpenalised(
    problem: LogLoss, penalty: Penalty, options: Options, cause: str
) -> tuple[Array, bool]:
    """The fit at λ = 0 and whether it settled. Separable classes are refused, even with ties.

    On those, every Newton step raises some margin by 1 or more, so a fit that settles proves
    overlap. One that does not usually shows the way to infinity itself.
    """
    fits = np.append(problem.null_score, np.zeros(problem.X.shape[1]))[None]
    for step in range(min(NEWTON_STEPS, options.max_iter)):
        before = fits[0].copy()
        if _descend(problem, penalty, np.zeros(1), fits, options, steps=1)[0]:
            return fits[0], True
        shown = step >= USUAL_STEPS and any(map(problem.separates, (fits[0], fits[0] - before)))
        if shown or (step == 3 * USUAL_STEPS and problem.is_separable(fits[0])):
            raise ValueError(f"the classes in y are separable, so no finite fit exists {cause}")
    return fits[0], False


def _descend(
    problem: LogLoss,
    penalty: Penalty,
    lams: Array,
    fits: Array,
    options: Options,
    steps: int = NEWTON_STEPS,
) -> Mask:
    """Improve `fits`, whose rows are (b₀, b), in place. Returns which of them have settled."""
    going, settled = np.arange(len(lams)), np.zeros(len(lams), dtype=bool)
    for _ in range(min(steps, options.max_iter)):
        now, lam = fits[going], lams[going]
        scores = problem.scores(now)
        columns = _worth_fitting(problem, penalty, lam, now[:, 1:], scores)
        model, means = problem.quadratic(scores, columns, 1 / lam if lam[0] else lam + 1)
        solved, verdicts = solve(model, penalty, np.sign(lam[:1]), options, now[:, 1 + columns])
        coefs = solved[:, 0]
        goal = np.zeros_like(now)
        goal[:, 0], goal[:, 1 + columns] = means[:, -1] - np.vecdot(coefs, means[:, :-1]), coefs

        change, length = problem.scores(goal) - scores, np.ones((len(going), 1))
        ceiling = (
            log_loss(scores, problem.y, problem.weights) + lam * penalty.values(now[:, 1:])
        ) * (1 + 1e-12)
        trial = goal
        for _ in range(40):
            objective = log_loss(
                scores + length * change, problem.y, problem.weights
            ) + lam * penalty.values(trial[:, 1:])
            worse = objective > ceiling
            if not worse.any():
                break
            length[worse] /= 2
            trial = np.where(length == 1, goal, now + length * (goal - now))
        small = np.abs(change).max(axis=1) <= SETTLED
        fits[going] = np.where(small[:, None], goal, trial)
        settled[going] = small & verdicts.converged[:, 0]  # a solver that is stuck stands still too
        going = going[~small]
        if not len(going):
            break
    return settled


def _worth_fitting(
    problem: LogLoss, penalty: Penalty, lams: Array, coefs: Array, scores: Array
) -> Indices:
    """With a lasso part: the columns in use, and those that pull hardest on their threshold."""
    l1_ratio, p = l1_share(penalty), coefs.shape[1]
    if not l1_ratio or not lams[0] or p <= 16:
        return np.arange(p)
    pull = (np.abs((problem.residuals(scores) * problem.shares) @ problem.X) / lams[:, None]).max(
        axis=0
    )
    used = np.count_nonzero(coefs, axis=0) > 0
    newcomers = np.argsort(np.where(used, 0, -pull))[:NEWCOMERS]
    used[newcomers[pull[newcomers] > 0.9 * l1_ratio]] = True
    used[newcomers[0]] = True
    return np.flatnonzero(used)
