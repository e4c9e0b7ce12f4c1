"""A whole logistic elastic-net path at once, by Newton's method on guessed signs.

Forming a Hessian costs far more than a gradient, and it changes slowly along the path. So a
few values of λ, the anchors, are solved with their own Hessians. The others start on the line
between two anchors and borrow the same blend of their Hessians, which makes each step gain
about two digits. There is no line search: what does not settle is left to proximal Newton.
"""

import numpy as np

from regcore.arrays import EPS, Array, Indices, Mask
from regcore.losses.logistic import LogLoss
from regcore.solvers.linear import solve_on

SPACING = 9  # values of λ from one anchor to the next
STEPS = 14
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
    signed = np.empty((len(size), len(problem.y)))  # fits @ signed are the margins
    signed[0], signed[1:] = problem.intercept, problem.X.T / size[1:, None]
    signed *= 2 * problem.y - 1
    fits, hessians = starts * size, np.zeros((len(anchors), len(size), len(size)))
    _newton(signed, size, l1_ratio, anchors, fits, hessians, ROUGH, refresh=True)

    place = np.interp(-np.log(lams), -np.log(anchors), np.arange(len(anchors)))
    blend = np.maximum(1 - np.abs(place[:, None] - np.arange(len(anchors))), 0)
    fits = blend @ np.nan_to_num(fits)
    hessians = (blend @ hessians.reshape(len(anchors), -1)).reshape(-1, len(size), len(size))
    settled = _newton(signed, size, l1_ratio, lams, fits, hessians, accuracy, refresh=False)
    return fits / size, settled


def _newton(
    signed: Array,
    size: Array,
    l1_ratio: float,
    lams: Array,
    fits: Array,
    hessians: Array,
    accuracy: float,
    *,
    refresh: bool,
) -> Mask:
    """Improve `fits` in place, on columns of size 1. Returns which of them have settled."""
    l1, l2 = l1_ratio * lams[:, None] / size, (1 - l1_ratio) * lams[:, None] / size**2
    l1[:, 0] = l2[:, 0] = 0
    allowed = accuracy * np.minimum(lams[:, None] / size, 1)
    n, going = signed.shape[1], np.arange(len(lams))
    space = np.empty((len(lams), n))
    for _ in range(STEPS):
        now = fits[going]
        miss = np.matmul(now, signed, out=space[: len(now)])  # margins, then |y − probability|
        np.reciprocal(np.add(np.exp(miss, out=miss), 1, out=miss), out=miss)
        pull = miss @ signed.T / n - l2[going] * now
        if refresh:
            for k, roots in zip(going, np.sqrt(miss * (1 - miss) / n), strict=True):
                weighted = signed * roots
                hessians[k] = weighted @ weighted.T
        limit = l1[going]
        signs = np.where(now == 0, np.sign(pull) * (np.abs(pull) > limit), np.sign(now))
        active = signs != 0
        kinks = limit * signs  # zero for the intercept, which may change its sign freely
        broken = (pull - kinks) * active
        left = ~(np.abs(broken) <= allowed[going]).all(axis=1)
        going = going[left]
        if not len(going):
            break
        fits[going] = _step(
            hessians, going, l2[going] + EPS, now[left], active[left], kinks[left], broken[left]
        )
    settled = np.ones(len(lams), dtype=bool)
    settled[going] = False
    return settled


def _step(
    hessians: Array, which: Indices, l2: Array, fits: Array, free: Mask, kinks: Array, broken: Array
) -> Array:
    """A Newton step on the free columns. One that reaches zero stays, and the rest go on."""
    rows, goals = np.arange(len(fits)), np.empty_like(fits)
    while True:
        steps = solve_on(hessians, which, l2, broken, free)
        goals[rows] = ends = fits + steps
        crossed = (ends * kinks < 0) & free
        again = crossed.any(axis=1)
        if not again.any():
            return goals
        reach = np.where(crossed, -fits / steps, 1)
        length = reach.min(axis=1, keepdims=True)
        free &= ~crossed | (reach > length)
        fits, broken = (fits + length * steps) * free, (1 - length) * broken
        rows, which, l2, kinks = rows[again], which[again], l2[again], kinks[again]
        fits, broken, free = fits[again], broken[again], free[again]
