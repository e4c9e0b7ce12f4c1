"""A whole logistic elastic-net path at once, by Newton's method on guessed signs.

Forming a Hessian costs far more than a gradient, and it changes slowly along the path. So a
few values of λ, the anchors, are solved with their own Hessians. The others start on the line
between two anchors and borrow the same blend of their Hessians, which makes each step gain
about two digits; where it does not, they form their own. There is no line search: what
does not settle is left to proximal Newton.
"""

from functools import partial

import numpy as np

from regcore.arrays import EPS, Array, Indices, Mask, row_dot
from regcore.losses.logistic import LogLoss
from regcore.solvers.fast.linear import solve_on

SPACING = 9  # values of λ from one anchor to the next
FIRST_STEPS, STEPS = 7, 20
SLOW = 0.25  # a step that leaves more of the miss than this calls for a Hessian of its own
NEARBY = 0.03  # a change in the log-odds that moves the Hessian by about a hundredth
ROUGH = 0.02  # anchors are only starts, so they may miss their conditions by this share of λ


def anchors_of(lams: Array) -> Array:
    return lams[np.append(np.arange(0, len(lams) - 1, SPACING), -1)]


def path_from_anchors(
    problem: LogLoss, l1_ratio: float, lams: Array, starts: Array, accuracy: float
) -> tuple[Array, Mask]:
    """Rows of (b₀, b) for falling `lams`, and which are optimal to within `accuracy` × λ.

    `starts` has a row for each anchor.
    """
    size, anchors = np.append(1, problem.size), anchors_of(lams)
    fits, hessians = starts * size, np.zeros((len(anchors), len(size), len(size)))
    newton = partial(_newton, problem, size, l1_ratio)
    near = newton(anchors, fits, hessians, ROUGH, FIRST_STEPS, refresh=True)
    for k in np.flatnonzero(~near[1:]) + 1:  # a far start can overshoot; the anchor before is safer
        fits[k], one = fits[k - 1], slice(k, k + 1)
        newton(anchors[one], fits[one], hessians[one], ROUGH, STEPS, refresh=True)

    place = np.interp(-np.log(lams), -np.log(anchors), np.arange(len(anchors)))
    blend = np.maximum(1 - np.abs(place[:, None] - np.arange(len(anchors))), 0)
    fits = blend @ np.nan_to_num(fits)
    hessians = (blend @ hessians.reshape(len(anchors), -1)).reshape(-1, len(size), len(size))
    settled = newton(lams, fits, hessians, accuracy, STEPS, refresh=False)
    return fits / size, settled


def _newton(
    problem: LogLoss,
    size: Array,
    l1_ratio: float,
    lams: Array,
    fits: Array,
    hessians: Array,
    accuracy: float,
    steps: int,
    *,
    refresh: bool,
) -> Mask:
    """Improve `fits` in place, on columns of size 1. Returns which of them have settled."""
    l1, l2 = l1_ratio * lams[:, None] / size, (1 - l1_ratio) * lams[:, None] / size**2
    l1[:, 0] = l2[:, 0] = 0
    share = np.minimum(lams[:, None] / size, 1)
    allowed = np.maximum(accuracy * share, np.minimum(1e-6 * share, 1e-12))
    going, formed_at = np.arange(len(lams)), np.full_like(fits, np.nan)
    last_signs, last_miss = np.zeros_like(fits), np.full(len(lams), np.inf)
    for _ in range(steps):
        now = fits[going]
        pull = problem.pull(now / size) / size - l2[going] * now
        limit = l1[going]
        signs = np.where(now == 0, np.sign(pull) * (np.abs(pull) > limit), np.sign(now))
        active = signs != 0
        kinks = limit * signs  # zero for the intercept, which may change its sign freely
        broken = (pull - kinks) * active
        left = ~(np.abs(broken) <= allowed[going]).all(axis=1)
        miss = np.abs(broken).max(axis=1)
        slow = (miss > SLOW * last_miss[going]) & (signs == last_signs[going]).all(axis=1)
        last_signs[going], last_miss[going] = signs, miss
        _refresh(problem, size, going[(slow & left) | refresh], fits, formed_at, hessians)
        going = going[left]
        if not len(going):
            break
        fits[going] = _step(
            hessians, going, l2[going] + EPS, now[left], active[left], kinks[left], broken[left]
        )
    settled = np.ones(len(lams), dtype=bool)
    settled[going] = False
    return settled


def _refresh(
    problem: LogLoss, size: Array, going: Indices, fits: Array, formed_at: Array, hessians: Array
) -> None:
    """Bring Hessians up to date, in place. One that was formed nearby will do."""
    stale = going[~(np.linalg.norm(fits - formed_at, axis=1)[going] <= NEARBY)]
    owners: list[int] = []
    sources = []
    for k in stale.tolist():
        if not owners or not np.linalg.norm(fits[k] - fits[owners[-1]]) <= NEARBY:
            owners.append(k)
        sources.append(len(owners) - 1)
    if owners:
        formed_at[stale] = fits[owners][sources]
        hessians[stale] = (problem.hessians(fits[owners] / size) / np.outer(size, size))[sources]


def _step(
    hessians: Array, which: Indices, l2: Array, fits: Array, free: Mask, kinks: Array, broken: Array
) -> Array:
    """A Newton step on the free columns. Those that reach zero stay, and the rest go on."""
    rows, goals = np.arange(len(fits)), np.empty_like(fits)
    while True:
        steps = solve_on(hessians, which, l2, broken, free)
        goals[rows] = ends = fits + steps
        crossed = (ends * kinks < 0) & free
        again = crossed.any(axis=1)
        if not again.any():
            return goals
        rows, which, l2, kinks = rows[again], which[again], l2[again], kinks[again]
        fits, steps, broken, crossed = fits[again], steps[again], broken[again], crossed[again]
        # Stopping all that cross at once saves solves, but on dependent columns it can lead
        # uphill. So the step ends at the first zero if that gains more.
        moves = np.where(crossed, -fits, steps)
        bent = np.array([hessians[k] @ move for k, move in zip(which, moves, strict=True)])
        bent += l2 * moves
        reach = np.where(crossed, -fits / steps, 1)
        first = reach.min(axis=1)
        at_once = row_dot(moves, broken - bent / 2) >= row_dot(steps, broken) * first * (
            1 - first / 2
        )
        at_once, first = at_once[:, None], first[:, None]
        free = free[again] & ~(crossed & (at_once | (reach <= first)))
        fits = (fits + np.where(at_once, moves, first * steps)) * free
        broken = np.where(at_once, broken - bent, (1 - first) * broken)
