"""Minimise mean loss + λ × penalty. The intercept is never penalised."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Indices
from regcore.certificates import ConvergenceWarning
from regcore.grid import default_grid
from regcore.inputs import Sample, as_lams, as_number, as_sample
from regcore.options import Keywords, Options
from regcore.penalties.base import Penalty
from regcore.preparation import Scaling, prepare
from regcore.quadratic import Quadratic
from regcore.results import Fit, Path
from regcore.solvers.choice import solve


def fit(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lam: float,
    *,
    impute: bool = False,
    **keywords: Unpack[Keywords],
) -> Fit:
    """The solution at one λ. λ = 0 is least squares (the shortest one, if there are many)."""
    lams = np.array([as_number(lam, "lam")])
    return Task.of(X, y, penalty, impute, keywords).paths(lams)[0][0]


def path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    impute: bool = False,
    **keywords: Unpack[Keywords],
) -> Path:
    """The solutions at `lams`, in the order given; by default 100 values down from λ_max."""
    grid = None if lams is None else as_lams(lams)
    return Task.of(X, y, penalty, impute, keywords).paths(grid)[0]


@dataclass(frozen=True)
class Task:
    """Checked data, penalty and options: what `fit`, `path` and the resampling methods share."""

    sample: Sample
    penalty: Penalty
    options: Options
    impute: bool

    @classmethod
    def of(
        cls, X: ArrayLike, y: ArrayLike, penalty: Penalty, impute: bool, keywords: Keywords
    ) -> "Task":
        if not isinstance(penalty, Penalty):
            raise ValueError(f"penalty must be a Penalty such as Lasso(), got {penalty!r}")
        return cls(as_sample(X, y), penalty, Options(**keywords), impute)

    def problems(
        self, subsets: Sequence[Indices] | None = None
    ) -> Iterator[tuple[Quadratic, Scaling]]:
        options = self.options
        return prepare(self.sample, subsets, options.intercept, options.standardize, self.impute)

    def grid(self, lams: ArrayLike | None, rows: Indices | None = None) -> Array:
        """The caller's grid, or the default one for these rows."""
        if lams is not None:
            return as_lams(lams)
        problem, _ = next(self.problems(None if rows is None else [rows]))
        return default_grid(problem, self.penalty, len(self.sample.y if rows is None else rows))

    def paths(self, lams: Array | None, subsets: Sequence[Indices] | None = None) -> list[Path]:
        """One path for each subset of the rows, or one for all rows."""
        paths: list[Path] = []
        for problem, scaling in self.problems(subsets):
            if lams is None:
                lams = default_grid(problem, self.penalty, len(self.sample.y))
            paths += self._solve(problem, scaling, lams)
        return paths

    def _solve(self, problem: Quadratic, scaling: Scaling, lams: Array) -> list[Path]:
        falling: Indices | slice = slice(None)
        given: Indices | slice = slice(None)
        if (lams[1:] > lams[:-1]).any():
            falling = np.argsort(-lams)
            given = np.argsort(falling)
        scaled, verdicts = solve(problem, self.penalty, lams[falling], self.options)
        if not verdicts.converged.all():
            warnings.warn(
                f"{np.count_nonzero(~verdicts.converged)} fit(s) did not converge: the worst "
                f"certificate is {verdicts.value[~verdicts.converged].max():.2g} and tol is "
                f"{self.options.tol:g}. Raise max_iter or lam, or pass standardize=True.",
                ConvergenceWarning,
                stacklevel=4,
            )
        intercepts, coefs = scaling.to_caller_units(scaled)
        columns = intercepts, coefs, verdicts.converged, verdicts.value, verdicts.is_gap
        return [
            Path(self.sample.names, mean[:-1] if self.impute else None, lams, *row)
            for mean, *row in zip(scaling.mean, *(c[:, given] for c in columns), strict=True)
        ]
