"""Minimise mean loss + λ × penalty. The intercept is never penalised."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Indices
from regcore.losses.logistic import LogLoss
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty, checked_penalty
from regcore.penalties.factored import with_factors
from regcore.prepare.centring import Scaling, prepare, prepare_logistic, prepare_moments
from regcore.prepare.checking import Names, Sample, as_lams, as_number, as_sample
from regcore.prepare.grid import default_grid
from regcore.prepare.moments import Moments
from regcore.prepare.options import Keywords, Options, squared_loss_options
from regcore.prepare.weights import rows_stood_for, weighted_sample
from regcore.results import Fit, Path
from regcore.solvers.fast.choice import solve
from regcore.solvers.fast.proximal_newton import logistic_path
from regcore.solvers.solution import Solution

Subsets = Sequence[Indices] | None
Known = Sequence[Moments] | None  # the moments of each subset, if the caller has them already


def fit(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lam: float,
    *,
    sample_weight: ArrayLike | None = None,
    impute: bool = False,
    penalty_factor: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> Fit:
    """The solution at one λ. λ = 0 is least squares (the shortest one, if there are many)."""
    penalty = with_factors(penalty, penalty_factor, X)
    lams = np.array([as_number(lam, "lam")])
    return Task.of(X, y, penalty, impute, keywords, sample_weight).paths(lams)[0][0]


def path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    impute: bool = False,
    penalty_factor: ArrayLike | None = None,
    **keywords: Unpack[Keywords],
) -> Path:
    """The solutions at `lams`, in the order given; by default 100 values down from λ_max."""
    penalty = with_factors(penalty, penalty_factor, X)
    grid = None if lams is None else as_lams(lams)
    return Task.of(X, y, penalty, impute, keywords, sample_weight).paths(grid)[0]


def path_from_moments(
    parts: Sequence[Moments],
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    names: Names = None,
    **keywords: Unpack[Keywords],
) -> Path:
    """Merge the blocks' moments, and solve as if all rows were on one machine."""
    options = squared_loss_options(keywords)
    if len({len(part.mean) for part in parts}) != 1:
        raise ValueError("parts must hold at least one block, all with the same columns")
    total = reduce(Moments.__add__, parts)
    checked_penalty(penalty, len(total.mean) - 1, names)
    problem, scaling = prepare_moments(total, options.intercept, options.standardize)
    grid = None if lams is None else as_lams(lams)
    return solve_prepared(problem, scaling, penalty, grid, options, int(total.n)).paths(names)[0]


@dataclass(frozen=True)
class Task:
    """Checked data, penalty and options: what `fit`, `path` and the resampling methods share."""

    sample: Sample
    penalty: Penalty
    options: Options
    impute: bool

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        penalty: Penalty,
        impute: bool,
        keywords: Keywords,
        sample_weight: ArrayLike | None = None,
    ) -> "Task":
        options = Options.of(keywords)
        if sample_weight is None:
            sample = as_sample(X, y, options.loss)
        else:
            sample = weighted_sample(X, y, sample_weight, options.loss)
        checked_penalty(penalty, sample.X.shape[1], sample.names)
        return cls(sample, penalty, options, impute)

    def quadratics(
        self, subsets: Subsets = None, known: Known = None
    ) -> Iterator[tuple[Quadratic, Scaling]]:
        options = self.options
        return prepare(
            self.sample, subsets, options.intercept, options.standardize, self.impute, known
        )

    def problems(
        self, subsets: Subsets = None, known: Known = None
    ) -> Iterator[tuple[Quadratic | LogLoss, Scaling]]:
        options = self.options
        if options.loss == "squared":
            return self.quadratics(subsets, known)
        return prepare_logistic(
            self.sample, subsets, options.intercept, options.standardize, self.impute
        )

    def grid(self, lams: ArrayLike | None, rows: Indices | None = None) -> Array:
        """The caller's grid, or the default one for these rows."""
        if lams is not None:
            return as_lams(lams)
        problem, _ = next(self.problems(None if rows is None else [rows]))
        return default_grid(problem, self.penalty, self.size(rows))

    def size(self, rows: Indices | None = None) -> int:
        """The n of these rows, or of all."""
        if (weights := self.sample.weights) is None:
            return len(self.sample.y if rows is None else rows)
        return rows_stood_for(weights[weights > 0] if rows is None else weights[rows])

    def paths(self, lams: Array | None, subsets: Subsets = None, known: Known = None) -> list[Path]:
        """One path for each subset of the rows, or one for all rows."""
        sample, paths = self.sample, []
        for problem, scaling in self.problems(subsets, known):
            solution = solve_prepared(
                problem, scaling, self.penalty, lams, self.options, self.size()
            )
            paths += solution.paths(sample.names, sample.classes, self.impute)
        return paths


def solve_prepared(
    problem: Quadratic | LogLoss,
    scaling: Scaling,
    penalty: Penalty,
    lams: Array | None,
    options: Options,
    n: int,
) -> Solution:
    """Solvers want λ to fall; the caller's order is restored afterwards."""
    lams = default_grid(problem, penalty, n) if lams is None else lams
    falling = np.argsort(-lams) if np.count_nonzero(lams[1:] > lams[:-1]) else None
    grid, levels = lams if falling is None else lams[falling], None
    if isinstance(problem, LogLoss):
        levels, coefs, verdicts = logistic_path(problem, penalty, grid, options)
    else:
        coefs, verdicts = solve(problem, penalty, grid, options)
    solution = Solution.of(scaling, penalty, grid, levels, coefs, verdicts, options.tol)
    return solution if falling is None else solution.reordered(np.argsort(falling))
