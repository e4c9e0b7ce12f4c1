"""Ways to choose λ, tried on independent rows whose truth is known."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array, Indices
from regcore.data import Dataset, linear_sample

ROWS, FOLDS, SHUFFLES, NOISE = 60, 5, 20, 1.0
SIGNAL, COLUMNS = (2, -1.5, 1), (20, 55, 80)
LAMS, WIDE_LAMS = log_grid(0.01, 2), log_grid(1e-4, 2.5, 10)
ROUND_LAM = 0.1  # the one λ at which the rounds are shown
# Worked examples: λ, the mean validation error, and its standard error.
TABLES = {
    "five": (
        [0.001, 0.01, 0.1, 1, 10],
        [1.048, 1.012, 0.987, 1.005, 1.063],
        [0.062, 0.058, 0.054, 0.051, 0.049],
    ),
    "three": ([0.1, 1, 10], [0.50, 0.48, 0.51], [0.04, 0.04, 0.04]),
}


@dataclass(frozen=True)
class Settings:
    view: str = "rule"
    penalty: str = "ridge"
    columns: int = COLUMNS[0]
    seed: int = 0


@dataclass(frozen=True)
class Curve:
    """A validation curve, with the positions of its minimum and of the one-SE choice."""

    lams: Array
    mean: Array
    se: Array
    best: int
    chosen: int

    @classmethod
    def of(cls, lams: Array, mean: Array, se: Array) -> "Curve":
        best, chosen = np.searchsorted(lams, rc.one_se_rule(lams, mean, se))
        return cls(lams, mean, se, int(best), int(chosen))

    @property
    def ceiling(self) -> float:
        return float(self.mean[self.best] + self.se[self.best])

    @property
    def excess(self) -> Array:
        """The height above the minimum, in standard errors of the minimum."""
        return (self.mean - self.mean[self.best]) / self.se[self.best]


@dataclass(frozen=True)
class Study:
    """The lasso, cross-validated and then refitted to all the rows."""

    curve: Curve
    fold_errors: Array
    fold_lams: Array  # each fold's own best
    truth: Array
    coefs: Array
    true_error: Array
    real: Indices  # how many columns are kept that matter
    spurious: Indices  # and how many that do not


@dataclass(frozen=True)
class Choices:
    """The λ chosen after each shuffle of the same rows."""

    curves: Array
    lams: Array

    @property
    def spread(self) -> Array:
        """The standard deviation of log₁₀ λ over the shuffles so far."""
        logs = np.log10(self.lams / self.lams[0])
        return np.array([logs[: k + 1].std() for k in range(len(logs))])


@dataclass(frozen=True)
class Comparison:
    criteria: rc.Criteria
    curves: dict[str, Array]
    picks: dict[str, int]  # a method that does not apply has none
    spare: int  # the degrees of freedom that least squares leaves for the noise


def truth(columns: int) -> Array:
    return np.pad(SIGNAL, (0, columns - len(SIGNAL)))


def sample(seed: int, columns: int = COLUMNS[0]) -> Dataset:
    return linear_sample(ROWS, truth(columns), noise=NOISE, seed=seed)


def true_error(path: rc.Path) -> Array:
    """The test error of each fit, exactly: a new row's columns are independent N(0, 1)."""
    misses = path.coefs - truth(path.coefs.shape[1])
    return NOISE**2 + path.intercepts**2 + (misses**2).sum(axis=1)


def worked_example(name: str) -> Curve:
    return Curve.of(*(np.array(column, dtype=float) for column in TABLES[name]))


def _validated(data: Dataset, shuffle: int = 0) -> rc.CrossValidation:
    return rc.cross_validate(data.X, data.y, rc.Lasso(), rc.k_folds(ROWS, FOLDS, shuffle), LAMS)


def _best_lams(curves: Array) -> Array:
    """Ties go to the larger λ, as in `rc.one_se_rule`."""
    return LAMS[::-1][curves[:, ::-1].argmin(axis=1)]


def study(seed: int) -> Study:
    data = sample(seed)
    cv, path = _validated(data), rc.path(data.X, data.y, rc.Lasso(), LAMS)
    kept = path.coefs != 0
    return Study(
        Curve.of(LAMS, cv.mean, cv.se),
        cv.fold_errors,
        _best_lams(cv.fold_errors),
        truth(COLUMNS[0]),
        path.coefs,
        true_error(path),
        kept[:, : len(SIGNAL)].sum(axis=1),
        kept[:, len(SIGNAL) :].sum(axis=1),
    )


def reshuffle(seed: int) -> tuple[Choices, Choices]:
    """One split, which is the first fold alone, and all the folds."""
    data = sample(seed)
    runs = [_validated(data, shuffle) for shuffle in range(SHUFFLES)]
    one, every = np.array([cv.fold_errors[0] for cv in runs]), np.array([cv.mean for cv in runs])
    return Choices(one, _best_lams(one)), Choices(every, _best_lams(every))


def compare(settings: Settings) -> Comparison:
    data, ridge = sample(settings.seed, settings.columns), settings.penalty == "ridge"
    X, y, penalty = data.X, data.y, rc.Ridge() if ridge else rc.Lasso()
    criteria = rc.information_criteria(X, y, penalty, WIDE_LAMS)
    cv = rc.cross_validate(X, y, penalty, rc.k_folds(ROWS, FOLDS), WIDE_LAMS)
    curves = {"truth": true_error(criteria.path), "folds": cv.mean}
    curves |= {"cp": criteria.cp, "aic": criteria.aic, "bic": criteria.bic}
    lams = {"truth": WIDE_LAMS[curves["truth"].argmin()], "folds": cv.lam_min}
    if ridge:
        loo = rc.leave_one_out(X, y, WIDE_LAMS)
        curves["loo"], lams["loo"] = loo.mean, loo.lam_min
    for name in ("cp", "aic", "bic"):
        if name not in criteria.inapplicable:
            lams[name] = criteria.best(name)
    picks = {name: int(np.searchsorted(WIDE_LAMS, lam)) for name, lam in lams.items()}
    return Comparison(criteria, curves, picks, ROWS - settings.columns - 1)


def twins(seed: int) -> dict[str, Array]:
    """Ridge's leave-one-out error when every row appears once, and when it appears twice."""
    data = sample(seed)
    return {
        name: rc.leave_one_out(
            np.tile(data.X, (copies, 1)), np.tile(data.y, copies), WIDE_LAMS
        ).mean
        for name, copies in (("once", 1), ("twice", 2))
    }


@cache
def facts() -> dict[str, float]:
    result = study(Settings().seed)
    curve = result.curve
    return {
        **{f"e{k + 1}": error for k, error in enumerate(result.fold_errors[:, curve.best])},
        "best": LAMS[curve.best],
        "least": curve.mean[curve.best],
        "se": curve.se[curve.best],
        "ceiling": curve.ceiling,
        "chosen": LAMS[curve.chosen],
        "low": result.fold_lams.min(),
        "high": result.fold_lams.max(),
        "average": result.fold_lams.mean(),
        "spurious": result.spurious[curve.best],
        "held": ROWS // FOLDS,
        "fitted": ROWS - ROWS // FOLDS,
        "rows": ROWS,
        "folds": FOLDS,
        "columns": COLUMNS[0],
        "real": len(SIGNAL),
        "near": COLUMNS[1],
    }
