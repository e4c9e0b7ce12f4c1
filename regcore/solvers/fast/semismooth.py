"""Any penalty, to full accuracy, through its prox (SSNAL; Li, Sun and Toh, 2018).

The outer loop takes proximal-point steps, b ← argmin objective + ‖b − anchor‖²/(2σ), which
get long as σ grows. Such a step is the u that solves u = prox(anchor + σ·corr(u)), where
corr(u) = Xᵀ(y − Xu)/n. The inner loop finds it by Newton's method. A prox has kinks, so a
line search on the step's dual function keeps Newton safe.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regcore.arrays import EPS, Array
from regcore.certificates import kkt_residuals
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.solvers.fast.linear import solve_damped

FIRST_SIGMA, LARGEST_SIGMA = 300.0, 1e12  # in units of 1 / the largest variance
NEWTON_STEPS, ROUNDS = 12, 80


def newton_path(
    problem: Quadratic, penalty: Penalty, lams: Array, start: Array | None, max_iter: int
) -> Array:
    """`start` has one row per problem. Each λ then starts from the answers before it."""
    stack, p = problem.corr.shape
    coefs = np.empty((stack, len(lams), p))
    for k in range(stack):
        single, guess = problem.one(k), np.zeros(p) if start is None else start[k]
        for i, lam in enumerate(lams.tolist()):
            if i > 1 and lams[i - 2] > lams[i - 1]:  # between its knots a path is nearly straight
                reach = min(2.0, (lams[i - 1] - lam) / (lams[i - 2] - lams[i - 1]))
                guess = guess + reach * (guess - coefs[k, i - 2])
            guess = coefs[k, i] = _minimise(single, penalty, lam, guess, max_iter)
    return coefs


def _minimise(problem: Quadratic, penalty: Penalty, lam: float, u: Array, max_iter: int) -> Array:
    unit = 1 / problem.size.max() ** 2
    sigma, anchor, best, least = FIRST_SIGMA, u, u, np.inf
    for _ in range(min(ROUNDS, max_iter)):
        point, solved = _newton(_Point(_Step(problem, penalty, lam, sigma * unit, anchor), u))
        # A short proximal gradient step gives exact zeros, without the rounding that σ magnifies.
        coef = penalty.prox(point.u + unit * point.corr, unit * lam)
        residual, at_rounding = kkt_residuals(problem, penalty, np.array([lam]), coef[None])
        if at_rounding[0]:
            return coef
        if least < 1e-11 and not residual[0] < least / 2:  # as good as this prox allows
            break
        if residual[0] < least:
            best, least = coef, residual[0]
        if solved:
            anchor, u, sigma = point.u, point.u, min(100 * sigma, LARGEST_SIGMA)
        else:
            u, sigma = point.u, sigma / 30
    return best


@dataclass(frozen=True)
class _Step:
    problem: Quadratic
    penalty: Penalty
    lam: float
    sigma: float
    anchor: Array


class _Point:
    """A guess u at the step's answer, and where the prox sends it."""

    def __init__(self, step: _Step, u: Array) -> None:
        self.step, self.u = step, u
        self.corr = step.problem.residual_corr(u[None, None])[0, 0]
        self.before_prox = step.anchor + step.sigma * self.corr
        self.coef = step.penalty.prox(self.before_prox, step.sigma * step.lam)

    @cached_property
    def merit(self) -> float:
        """Minus the dual function: convex in u, and least where u equals `coef`."""
        step, moved = self.step, self.coef - self.step.anchor
        curvature = self.u @ (step.problem.corr[0] - self.corr) / 2
        penalty = step.lam * step.penalty.value(self.coef)
        return float(curvature + self.corr @ self.coef - penalty - moved @ moved / (2 * step.sigma))

    def newton_direction(self) -> Array:
        """Solve (I + σ·J·XᵀX/n)·d = coef − u, where J is the derivative of the prox."""
        step, wanted, gram = self.step, self.coef - self.u, self.step.problem.gram
        X = step.problem.rows(0)[0] if gram is None else gram[0]
        moved = step.sigma * step.penalty.prox_derivative(
            self.before_prox, step.sigma * step.lam, X
        )
        if gram is None:  # with fewer rows than columns, Woodbury's identity is cheaper
            return wanted - solve_damped(np.eye(len(X)) + X @ moved.T, X @ wanted) @ moved
        return solve_damped(np.eye(len(X)) + moved.T, wanted)


def _newton(point: _Point) -> tuple[_Point, bool]:
    problem = point.step.problem
    size, y_size = problem.size[0], np.sqrt(problem.power[0])
    for _ in range(NEWTON_STEPS):
        direction, length = point.newton_direction(), 1.0
        trial = _Point(point.step, point.u + direction)
        slope = (point.corr - trial.corr) @ (point.u - point.coef)
        terms = abs(point.merit) + problem.power[0] + abs(point.corr) @ abs(point.before_prox)
        while not trial.merit <= point.merit + 1e-4 * length * slope + 64 * EPS * terms:
            length /= 4
            if length < 1e-7:
                return point, False
            trial = _Point(point.step, point.u + length * direction)
        point = trial
        error, progress = abs(point.coef - point.u) @ size, abs(point.u - point.step.anchor) @ size
        if error <= 1e-3 * progress or abs(direction) @ size <= 1e-11 * y_size:
            return point, True
    return point, False
