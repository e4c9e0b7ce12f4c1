"""A slow but sure lasso and elastic net (feature-sign search; Lee et al., 2007).

It finishes what faster methods leave: it takes Newton steps on the non-zero coefficients,
stops where one reaches zero, and lets in one column at a time. The objective never rises.
"""

import numpy as np

from regcore.arrays import EPS, Array
from regcore.certificates import ROUNDING
from regcore.losses.squared import Quadratic
from regcore.solvers.fast.linear import solve_damped


def finish(problem: Quadratic, l1_ratio: float, lam: float, start: Array, max_iter: int) -> Array:
    """The exact solution of a single problem, from any starting point."""
    size, y_size = problem.size[0], np.sqrt(problem.power[0])
    l1, l2 = lam * l1_ratio / size, lam * (1 - l1_ratio) / size**2
    coef = start * size  # on columns of size 1
    for _ in range(max_iter):
        pull = problem.residual_corr((coef / size)[None, None])[0, 0] / size - l2 * coef
        signs = np.sign(coef)
        noise = ROUNDING / 8 * (y_size + np.abs(coef).sum())
        if not (np.abs(pull - l1 * signs)[coef != 0] > noise).any():
            excess = np.where(coef == 0, np.abs(pull) - l1, 0)
            j = excess.argmax()
            if excess[j] <= noise:
                break
            signs[j] = np.sign(pull[j])
        active = np.flatnonzero(signs)
        part = problem.restricted(active) if problem.gram is None else None
        gram = problem.unit_gram[0][np.ix_(active, active)] if part is None else part.unit_gram[0]
        # The damping turns a singular system into a long step, which a zero then cuts short.
        damping = 4 * EPS * len(active)
        step = solve_damped(gram + np.diag(l2[active] + damping), (pull - l1 * signs)[active])
        shrinking = (step * signs[active] < 0) & (coef[active] != 0)
        reach = np.divide(-coef[active], step, out=np.full(len(step), np.inf), where=shrinking)
        length = min(1.0, reach.min())
        coef[active] = np.where(reach <= length, 0, coef[active] + length * step)
    return coef / size
