"""Logistic loss with any penalty, by proximal Newton (Lee, Sun and Saunders, 2014).

Replace the loss by its second-order model, give that to the solver for squared loss, and step
towards the answer. Only the gradient decides where the steps end, so the costly Hessian may be
approximate. A few models predict a whole path, whose fits then step together and share Hessians.
A fit that does not settle that way goes on alone, with exact Hessians and a line search.
"""

from dataclasses import replace

import numpy as np

from regcore.arrays import Array, Indices, Mask
from regcore.certificates import Verdicts
from regcore.losses.logistic import LogLoss, rough_model
from regcore.losses.separation import is_separable, separates
from regcore.losses.squared import WIDE_COLUMNS, Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import Ridge
from regcore.penalties.factored import net_share, on_columns, strengths
from regcore.prepare.options import Options
from regcore.solvers.fast.choice import solve

USUAL_STEPS, SHARED_STEPS, NEWTON_STEPS = 6, 25, 100
FEW = 9  # so short a path is not worth taking together
STRIDE, MOST_MODELS = 0.4, 25  # a model predicts down to this share of its λ, or further
NEARBY, APART = 0.05, 0.15  # relative distances: to keep a Hessian, and between two to blend
SLOW = 0.25  # a step that leaves more of the miss than this calls for a new Hessian
SETTLED = 1e-6  # a change in the scores so small that the next would be rounding
SAMPLE = 300  # rows per column that suffice for a prediction's Hessian
EXACT = 1e-10  # a miss of the optimality conditions that leaves the coefficients exact
BATCH = 200_000  # entries in one stack of Hessians; more would leave the cache
NEWCOMERS = 50  # columns let in at once


@np.errstate(all="ignore")
def logistic_path(
    problem: LogLoss, penalty: Penalty, lams: Array, options: Options
) -> tuple[Array, Array, Verdicts]:
    """Intercepts, coefficients and certificates, for `lams` in falling order."""
    (n, p), positive = problem.X.shape, lams[lams > 0]
    null_corr(problem, penalty.free_directions(p))  # refuses classes that no λ can hold back
    fits, count = np.tile(problem.null_fit, (len(lams), 1)), len(positive)
    verdicts = Verdicts(np.zeros((1, len(lams))), *np.zeros((2, 1, len(lams)), dtype=bool))
    near = np.zeros(len(lams), dtype=bool)
    if count > FEW and p <= max(n, WIDE_COLUMNS) and count * p * p <= 40_000_000:
        brief = replace(options, max_iter=min(options.max_iter, SHARED_STEPS))  # models can mislead
        fits[:count] = _starts(problem, penalty, positive, brief)
        near[:count] = _together(problem, penalty, positive, fits, brief, verdicts)
    # Rough Hessians can overlook a long, flat way down, which only a duality gap rules out.
    rest = np.flatnonzero(~(near & verdicts.is_gap[0]))
    for k in rest:
        if lams[k]:
            start = fits[k] if near[k] else fits[k - 1] if k else problem.null_fit
            fits[k], near[k] = _alone(problem, penalty, lams[k], start, options, NEWTON_STEPS)
        else:
            cause = "at lam = 0; any lam above zero gives one"
            fits[k], near[k] = _unpenalised(problem, penalty, options, cause)
    if len(rest):
        _record(verdicts, rest, problem.judge(penalty, lams[rest], fits[rest], options.tol))
    verdicts.converged[0] &= near  # a flat slope on the way to infinity is no optimum
    return fits[None, :, 0], fits[None, :, 1:], verdicts


def _record(verdicts: Verdicts, rows: Indices, new: Verdicts) -> None:
    for name, values in vars(new).items():
        getattr(verdicts, name)[:, rows] = values


def _starts(problem: LogLoss, penalty: Penalty, lams: Array, options: Options) -> Array:
    """Walk down the path. The model at one fit predicts those around it, and so the next model.

    A model that cannot be solved ends the walk, and leaves NaN.
    """
    fits, count = np.full((len(lams), len(problem.null_fit)), np.nan), SAMPLE * problem.X.shape[1]
    sample = problem.sample(count) if len(problem.y) > 2 * count else problem
    fits[0], before, here, lag = problem.null_fit, 0, 0, 0.0
    while before < len(lams) - 1 and np.isfinite(predicted := fits[[here]]).all():
        ahead = max(here + 1 + len(lams) // MOST_MODELS, (lams >= STRIDE * lams[here]).sum() - 1)
        around = slice((before + here + 1) // 2, ahead + 1)
        fit = predicted + lag  # a prediction tends to miss as the last one did
        model = rough_model(sample.rough_hessians(fit), fit, problem.pull(fit)[0], np.ones(1))
        fits[around] = _goals(model, penalty, lams[around], options, predicted)
        lag = np.nan_to_num(fits[here] - predicted) if here else 0.0
        before, here = here, min(ahead, len(lams) - 1)
    return fits


def _together(
    problem: LogLoss, penalty: Penalty, lams: Array, fits: Array, options: Options, proof: Verdicts
) -> Mask:
    """Full steps for all λ at once, in place, until their certificates are in `proof`.

    Only the `owners` hold a Hessian; the other fits blend those on either side along the `way`.
    """
    size, going, owners = np.append(1, problem.size), np.arange(len(lams)), np.arange(0)
    hessians, formed_at = np.empty((0, len(size), len(size))), np.full_like(fits, np.inf)
    settled, (last_miss, moved) = np.zeros(len(lams), dtype=bool), np.full((2, len(lams)), np.inf)
    batch = 1 + BATCH // len(size) ** 2
    for _ in range(options.max_iter):
        if not len(going := going[np.isfinite(fits[going, 0])]):
            break
        # 1. Let go of the fits that are exact. While steps still help, hold out for a gap.
        now, lam = fits[going], lams[going]
        pull, _ = known = problem.pull(now)
        miss = problem.miss(penalty, lam, now, pull)
        slow = miss > SLOW * last_miss[going]
        if (exact := (miss <= EXACT) & (moved[going] <= SETTLED)).any():
            _record(proof, going, new := problem.judge(penalty, lam, now, options.tol, known))
            settled[going] = exact & new.converged[0] & (new.is_gap[0] | slow)
        # 2. Renew the Hessians that no longer suit their fits.
        stale = slow | (_distance(now, formed_at[going], size) > NEARBY)
        last_miss[going], left = miss, ~settled[going] & np.isfinite(miss)
        going, pull, stale = going[left], pull[left], going[stale & left]
        if len(stale):
            way = np.append(0, np.nan_to_num(_distance(fits[1:], fits[:-1], size)).cumsum())
            few, formed_at[stale] = stale[_spread(way[stale])], fits[stale]
            kept = ~np.isin(owners, stale)
            owners, order = np.unique(np.append(owners[kept], few), return_index=True)
            hessians = np.concatenate([hessians[kept], problem.rough_hessians(fits[few])])[order]
        # 3. Step to the minimum of each model.
        for first in range(0, len(going), batch):
            k, pulls = going[first : first + batch], pull[first : first + batch]
            models = rough_model(_blend(hessians, way[owners], way[k]), fits[k], pulls, lams[k])
            goals = _goals(models, penalty, np.ones(1), options, fits[k])
            moved[k], fits[k] = _distance(goals, fits[k], size), goals
    return settled


def _goals(
    models: tuple[Quadratic, Array], penalty: Penalty, lams: Array, options: Options, start: Array
) -> Array:
    """The minimum of each model at each λ, as rows of (b₀, b); NaN where none was found."""
    (model, means), afresh = models, len(lams) > 1 and net_share(penalty) == 1  # by the homotopy
    solved, verdicts = solve(model, penalty, lams, options, None if afresh else start[:, 1:])
    coefs = np.where(verdicts.converged[..., None], solved, np.nan).reshape(-1, solved.shape[2])
    return np.column_stack([means[:, -1] - np.vecdot(coefs, means[:, :-1]), coefs])


def _distance(fits: Array, others: Array, size: Array) -> Array:
    """Relative to the size of the fits: about the share by which their Hessians differ."""
    apart, length = np.linalg.norm(np.array([fits - others, fits]) * size, axis=2)
    return np.asarray(apart / (1 + length))


def _spread(way: Array) -> Indices:
    """The first and last of some rising places, and enough in between."""
    gaps = np.clip(np.ceil((way[-1] - way[0] - NEARBY) / APART), 0, len(way))
    return np.unique(np.searchsorted(way, np.linspace(way[0], way[-1], 1 + int(gaps))))


def _blend(values: Array, places: Array, wanted: Array) -> Array:
    """Interpolate between `values`, which lie at rising `places`."""
    at = np.interp(wanted, places, np.arange(len(places)))
    used = np.arange(int(at.min()), int(np.ceil(at.max())) + 1)
    shares = np.maximum(1 - np.abs(at[:, None] - used), 0)
    return np.tensordot(shares, values[used[0] : used[-1] + 1], 1)


def _alone(
    problem: LogLoss, penalty: Penalty, lam: float, fit: Array, options: Options, steps: int
) -> tuple[Array, bool]:
    """Exact Newton steps, halved until they lead down. Returns (b₀, b) and whether it settled."""
    for _ in range(min(steps, options.max_iter)):
        scores, goal = problem.scores(fit), np.zeros_like(fit)
        columns = _worth_fitting(problem, penalty, lam, fit[1:], scores)
        model, means = problem.quadratic(scores, columns)
        coefs, verdicts = solve(
            model, on_columns(penalty, columns), np.array([lam]), options, fit[None, 1 + columns]
        )
        goal[0], goal[1 + columns] = means[-1] - means[:-1] @ coefs[0, 0], coefs[0, 0]
        change = problem.scores(goal) - scores
        if np.abs(change).max() <= SETTLED:
            return goal, bool(verdicts.converged.all())  # a solver that is stuck stands still too
        ceiling = (problem.value(scores) + lam * penalty.value(fit[1:])) * (1 + 1e-12)
        for _ in range(40):
            if not problem.value(scores + change) + lam * penalty.value(goal[1:]) > ceiling:
                break
            goal, change = (fit + goal) / 2, change / 2
        fit = goal
    return fit, False


def _worth_fitting(
    problem: LogLoss, penalty: Penalty, lam: float, coef: Array, scores: Array
) -> Indices:
    """With a lasso part: the columns in use, and those that pull hardest on their threshold."""
    if not (lam and net_share(penalty)):
        return np.arange(len(coef))
    excess = np.abs(problem.corr(scores)) - 0.9 * lam * strengths(penalty, len(coef))[0]
    used = coef != 0
    newcomers = np.argsort(np.where(used, np.inf, -excess))[:NEWCOMERS]
    used[newcomers[excess[newcomers] > 0]] = used[newcomers[0]] = True
    return np.flatnonzero(used)


@np.errstate(all="ignore")
def null_corr(problem: LogLoss, free: Array) -> Array:
    """Xᵀ(y − probability)/n when only the unpenalised directions are fitted."""
    if not len(free):
        return problem.corr(np.full(len(problem.y), problem.null_fit[0]))
    reduced = LogLoss(problem.X @ free.T, problem.y, problem.intercept, problem.weights)
    fit, _ = _unpenalised(reduced, Ridge(), Options(), "with these columns left unpenalised")
    return problem.corr(reduced.scores(fit))


def _unpenalised(
    problem: LogLoss, penalty: Penalty, options: Options, cause: str
) -> tuple[Array, bool]:
    """The fit at λ = 0 and whether it settled. Separable classes are refused, even with ties.

    On those, every Newton step raises some margin by 1 or more, so a fit that settles proves
    overlap. One that does not usually shows the way to infinity itself.
    """
    slight = 1e-5 * problem.size.max() ** 2  # a ridge that spares the first steps an SVD
    fit, _ = _alone(problem, Ridge(), slight, problem.null_fit, options, steps=USUAL_STEPS)
    for step in range(min(NEWTON_STEPS, options.max_iter)):
        before, (fit, settled) = fit, _alone(problem, penalty, 0, fit, options, steps=1)
        if settled:
            return fit, True
        shown = step >= USUAL_STEPS and any(separates(problem, way) for way in (fit, fit - before))
        if shown or (step == 4 * USUAL_STEPS and is_separable(problem, fit)):
            raise ValueError(f"the classes in y are separable, so no finite fit exists {cause}")
    return fit, False
