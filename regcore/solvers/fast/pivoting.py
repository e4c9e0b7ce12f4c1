"""The elastic net by guessing signs (block principal pivoting; Júdice and Pires, 1994).

Given the signs s of the answer, its non-zero part solves (G + λ(1−a)I)·b = c − λa·s. So
solve that, drop coefficients that came out with the wrong sign, add columns whose
correlation exceeds λa, and repeat. Many values of λ, and all folds, are solved together.
"""

import numpy as np

from regcore.arrays import EPS, Array, Indices
from regcore.losses.squared import Quadratic
from regcore.solvers.fast.linear import solve_on

ROUNDS = 25  # guesses can cycle; what is still unsettled is returned as NaN, for repair


def elastic_net_path(
    problem: Quadratic, lams: Array, l1_ratio: float, start: Array | None = None
) -> Array:
    """`lams` fall; `start` is a guess for each problem, such as its solution at a nearby λ."""
    stack, p = problem.corr.shape
    coefs = np.empty((stack, len(lams), p))
    previous = np.zeros((stack, 1, p)) if start is None else start.reshape(stack, 1, p)
    together = max(1, 12_000 // (stack * p * p))  # small systems gain most from sharing a call
    for first in range(0, len(lams), together):
        chunk = slice(first, first + together)
        coefs[:, chunk] = _settle(problem, lams[chunk], l1_ratio, previous)
        previous = np.nan_to_num(coefs[:, chunk][:, -1:])
    return coefs


def polish(problem: Quadratic, lams: Array, l1_ratio: float, guesses: Array) -> Array:
    """Exact answers from a guess for every problem and λ."""
    return _settle(problem, lams, l1_ratio, np.nan_to_num(guesses))


def _settle(problem: Quadratic, lams: Array, l1_ratio: float, guesses: Array) -> Array:
    l1, l2 = l1_ratio * lams, (1 - l1_ratio) * lams
    threshold = l1[:, None] + 16 * EPS * (problem.size * np.sqrt(problem.power)[:, None])[:, None]
    coefs = np.broadcast_to(guesses, (len(guesses), len(lams), guesses.shape[2])).copy()
    signs = np.sign(coefs)
    for attempt in range(ROUNDS):
        corr = problem.residual_corr(coefs)
        entering = np.sign(corr) * (np.abs(corr) > threshold)
        guess = np.where(signs == 0, entering, signs * (coefs * signs > 0))
        k, i = np.nonzero((guess != signs).any(axis=-1) | (attempt == 0))
        if not len(k):
            return coefs
        signs = guess
        coefs[k, i] = _solve_for_signs(problem, k, l1[i, None], l2[i, None], signs[k, i])
    coefs[k, i] = np.nan
    return coefs


def _solve_for_signs(problem: Quadratic, k: Indices, l1: Array, l2: Array, signs: Array) -> Array:
    """Solve one system per row of `signs`; `k` says which problem each belongs to."""
    size = problem.size[k]
    sides, ridges = (problem.corr[k] - l1 * signs) / size, 4 * EPS + l2 / size**2
    return solve_on(problem.unit_gram, k, ridges, sides, signs != 0) / size
