"""Trials of ridge and lasso. An answer is judged by its objective, so any optimum passes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.data import linear_sample, standardized
from regcore.exercises.calls import Fault, Function, as_numbers, call

TOLERANCE = 1e-6  # how far above its minimum the objective may be, relative to the mean-only fit
NO_DIVISION = "no division by s = x @ x / n. The update is soft_threshold(c, lam) / s."


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    penalty: rc.Penalty
    lam: float

    def excess(self, coef: Array, offset: float = 0, intercept: bool = True) -> float:
        """How far the objective is above its minimum. `offset` is the intercept's error."""
        best = rc.fit(self.X, self.y, self.penalty, self.lam, intercept=intercept).coef
        rows = [coef, best, 0 * best]
        report = rc.diagnose(self.X, self.y, self.penalty, self.lam, rows, intercept=intercept)
        found, least, null = report.objective
        return (found + offset**2 / 2 - least) / null

    def solved_by(self, coef: Array, intercept: bool = True) -> bool:
        return bool(self.excess(coef, intercept=intercept) <= TOLERANCE)


def trials(penalty: rc.Penalty) -> Iterator[tuple[str, Callable[[Function], None]]]:
    """Each adds one difficulty, so that the first failure points at its cause."""
    sample = linear_sample(60, [2, -1.5, 0, 1, 0, 0], correlation=0.4, noise=0.5, seed=1)
    X, y = standardized(sample.X), sample.y + 3
    wide = linear_sample(20, [2, -1.5, 1] + [0] * 22, noise=0.5, seed=2)
    cases = {
        "ordinary columns": (X, y, 0.2),
        "columns that are not centred": (X + np.linspace(-0.5, 1, 6), y, 0.1),
        "columns in small units": (X * np.linspace(0.4, 0.8, 6), y, 0.1),
        "columns in mixed units": (X * [1, 100, 0.01, 0.1, 10, 1], y, 0.05),
        "a constant column": (np.insert(X, 2, 2.0, axis=1), y, 0.2),
        "duplicate columns": (np.column_stack([X, X[:, 0]]), y, 0.2),
        "more columns than rows": (wide.X, wide.y, 0.3),
        "a large lam": (X, y, 10.0),
    }
    for name, (columns, target, lam) in cases.items():
        yield name, partial(_judge, Problem(columns, target, penalty, lam))


def _judge(problem: Problem, function: Function) -> None:
    X, y = problem.X, problem.y
    answer = call(function, X=X, y=y, lam=problem.lam)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Fault("It must return the pair (intercept, coef).")
    intercept = float(as_numbers(answer[0], "intercept, the first of the pair,", ()))
    coef = as_numbers(answer[1], "coef", X.shape[1:])
    if not np.abs([intercept, *coef]).max() < 1e50:
        raise Fault(f"The answer is NaN, infinite or huge. {_why_not_finite(problem)}".strip())
    excess = problem.excess(coef, intercept - (y - X @ coef).mean())
    if not excess <= TOLERANCE:
        mistake = next(_mistakes(problem, intercept, coef), None)
        raise Fault(
            f"Likely mistake: {mistake}"
            if mistake
            else f"Not optimal: the objective is too high by {excess:.2g} of the mean-only "
            "fit's. Check the formula, and that any loop runs until it converges."
        )


def _why_not_finite(problem: Problem) -> str:
    s = problem.X.var(axis=0)
    if not s.all():
        return "A constant column has s = 0 once centred: leave its coefficient at zero."
    if not isinstance(problem.penalty, rc.Lasso):
        return ""
    if s.max() > 2:
        return f"Likely mistake: {NO_DIVISION}"
    return "Check for a missing n in c = x @ residual / n, and the residual's update."


def _mistakes(problem: Problem, intercept: float, coef: Array) -> Iterator[str]:
    """A mistake is named when the answer solves the problem that the mistake would pose."""
    X, y, lam = problem.X, problem.y, problem.lam
    n, is_lasso = len(y), isinstance(problem.penalty, rc.Lasso)
    with_ones = replace(problem, X=np.column_stack([np.ones(n), X]))
    penalised = "a penalised intercept. Centre X and y, fit, then recover the intercept."
    recipe = "c and s both divide by n" if is_lasso else "solve with Xc.T @ Xc + n * lam * I"
    missing_n = f"a missing n. The loss is SSE/(2n), so {recipe}."
    if with_ones.solved_by(np.append(intercept, coef), intercept=False):
        yield penalised
    if problem.solved_by(coef):
        yield "a wrong intercept. coef is right; the intercept is mean(y) - mean(X) @ coef."
    for factor, message in (
        (1 / n, missing_n),
        (n, "an extra n. This is the fit for n * lam."),
        (2, "a factor of 2. This is the fit for 2 * lam; the loss is SSE/(2n)."),
        (1 / 2, "a factor of 2. This is the fit for lam / 2; the loss is SSE/(2n)."),
    ):
        if replace(problem, lam=lam * factor).solved_by(coef):
            yield message
    if replace(with_ones, lam=lam / n).solved_by(np.append(intercept, coef), intercept=False):
        yield f"{missing_n} Also {penalised}"
    if any(replace(problem, y=v).solved_by(coef, intercept=False) for v in (y, y - y.mean())):
        yield "X is not centred. Subtract the means of X as well as that of y."
    s = X.var(axis=0)
    if not s.all():
        return
    if replace(problem, X=X / np.sqrt(s)).solved_by(coef * np.sqrt(s)):
        yield "standardised columns. Penalise the coefficients in the units given."
    if is_lasso:
        centred = X - X.mean(axis=0)
        c = centred.T @ (y - centred @ coef) / n + s * coef
        for update, message in (
            (rc.soft_threshold(c, lam), NO_DIVISION),
            (rc.soft_threshold(c * s, lam) / s, f"only the threshold is scaled, so {NO_DIVISION}"),
            (rc.soft_threshold(c / s, lam), "dividing by s before thresholding. Divide after."),
            (rc.soft_threshold(c, lam) / (n * s), missing_n),
        ):
            if np.allclose(update, coef, rtol=1e-3, atol=1e-6):
                yield message
