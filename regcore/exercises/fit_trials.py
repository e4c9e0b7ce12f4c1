"""Trials of ridge and lasso. An answer is judged by its objective, so any optimum passes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.data import linear_sample, standardized
from regcore.exercises.calls import Fault, Function, as_numbers, call
from regcore.exercises.messages import say

TOLERANCE = 1e-6  # how far above its minimum the objective may be, relative to the mean-only fit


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
    twins = linear_sample(60, [2, -1.5, 0, 1, 0, 0], correlation=0.98, noise=0.5, seed=3)
    cases = {
        say("ordinary"): (X, y, 0.2),
        say("uncentred"): (X + np.linspace(-0.5, 1, 6), y, 0.1),
        say("small_units"): (X * np.linspace(0.4, 0.8, 6), y, 0.1),
        say("mixed_units"): (X * [1, 100, 0.01, 0.1, 10, 1], y, 0.05),
        say("constant"): (np.insert(X, 2, 2.0, axis=1), y, 0.2),
        say("duplicates"): (np.column_stack([X, X[:, 0]]), y, 0.2),
        say("wide"): (wide.X, wide.y, 0.3),
        say("correlated"): (standardized(twins.X), twins.y, 0.01),  # hundreds of sweeps
        say("large_lam"): (X, y, 10.0),
    }
    for name, (columns, target, lam) in cases.items():
        yield name, partial(_judge, Problem(columns, target, penalty, lam))


def _judge(problem: Problem, function: Function) -> None:
    X, y = problem.X, problem.y
    answer = call(function, X=X, y=y, lam=problem.lam)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Fault(say("not_a_pair"))
    intercept = float(as_numbers(answer[0], say("first_of_pair"), ()))
    coef = as_numbers(answer[1], "coef", X.shape[1:])
    if not np.abs([intercept, *coef]).max() < 1e50:
        raise Fault(say("fit_not_finite", why=_why_not_finite(problem)).strip())
    excess = problem.excess(coef, intercept - (y - X @ coef).mean())
    if not excess <= TOLERANCE:
        mistake = next(_mistakes(problem, intercept, coef), None)
        raise Fault(
            say("likely", mistake=mistake) if mistake else say("not_optimal", excess=excess)
        )


def _why_not_finite(problem: Problem) -> str:
    s = problem.X.var(axis=0)
    if not s.all():
        return say("zero_s")
    if not isinstance(problem.penalty, rc.Lasso):
        return ""
    if s.max() > 2:
        return say("likely", mistake=say("no_division"))
    return say("diverges")


def _mistakes(problem: Problem, intercept: float, coef: Array) -> Iterator[str]:
    """A mistake is named when the answer solves the problem that the mistake would pose."""
    X, y, lam = problem.X, problem.y, problem.lam
    n, is_lasso = len(y), isinstance(problem.penalty, rc.Lasso)
    with_ones = replace(problem, X=np.column_stack([np.ones(n), X]))
    penalised = say("penalised")
    recipe = say("lasso_recipe") if is_lasso else say("ridge_recipe")
    missing_n = say("missing_n", recipe=recipe)
    if with_ones.solved_by(np.append(intercept, coef), intercept=False):
        yield penalised
    if problem.solved_by(coef):
        yield say("wrong_intercept")
    for factor, message in (
        (1 / n, missing_n),
        (n, say("extra_n")),
        (2, say("doubled")),
        (1 / 2, say("halved")),
    ):
        if replace(problem, lam=lam * factor).solved_by(coef):
            yield message
    if replace(with_ones, lam=lam / n).solved_by(np.append(intercept, coef), intercept=False):
        yield say("both", missing_n=missing_n, penalised=penalised)
    if any(replace(problem, y=v).solved_by(coef, intercept=False) for v in (y, y - y.mean())):
        yield say("not_centred")
    s = X.var(axis=0)
    if not s.all():
        return
    if replace(problem, X=X / np.sqrt(s)).solved_by(coef * np.sqrt(s)):
        yield say("standardised")
    if is_lasso:
        centred = X - X.mean(axis=0)
        c = centred.T @ (y - centred @ coef) / n + s * coef
        for update, message in (
            (rc.soft_threshold(c, lam), say("no_division")),
            (
                rc.soft_threshold(c * s, lam) / s,
                say("threshold_scaled", mistake=say("no_division")),
            ),
            (rc.soft_threshold(c / s, lam), say("divided_first")),
            (rc.soft_threshold(c, lam) / (n * s), missing_n),
        ):
            if np.allclose(update, coef, rtol=1e-3, atol=1e-6):
                yield message
