"""Choose λ on the rows before the test period, and score only a committed λ on the test."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.time_folds.experiment.setup import (
    FOLDS,
    PENALTIES,
    Settings,
    Study,
    mean_only_error,
    study,
)
from regcore.arrays import Array
from regcore.data import standardized
from regcore.selection.folds import Fold


@dataclass(frozen=True)
class Validation:
    folds: list[Fold]
    cv: rc.CrossValidation
    mean_only: float

    @property
    def r2(self) -> Array:
        return _r2(self.cv.mean, self.mean_only)

    @property
    def choices(self) -> list[int]:
        """Where the minimum and the one-SE choice are in the grid."""
        return np.searchsorted(self.cv.lams, [self.cv.lam_min, self.cv.lam_1se]).tolist()


@dataclass(frozen=True)
class Verdict:
    lam: float
    error: float
    r2: float


@dataclass(frozen=True)
class Choosing:
    study: Study
    validation: Validation
    final: Fold
    loadings: Array  # by λ, fit (each fold's, then the final one) and column; per SD of the column
    verdict: Verdict | None  # None while the test is sealed

    @property
    def length(self) -> Array:
        return np.asarray(np.linalg.norm(self.loadings[:, -1], axis=1))

    @property
    def movement(self) -> Array:
        """The mean distance between successive refits at each fixed λ."""
        return _mean_step(self.loadings[:, 2:])

    @property
    def movement_of_rules(self) -> Array:
        """The same for each rule, which chooses λ anew from the folds before each refit.

        A standard error needs two folds, so the third fit is the first that counts.
        """
        cv, refits = self.validation.cv, np.arange(2, FOLDS + 1)
        chosen = [rc.one_se_rule(cv.lams, *rc.mean_and_se(cv.fold_errors[:k])) for k in refits]
        return _mean_step(self.loadings[np.searchsorted(cv.lams, chosen).T, refits])


@dataclass(frozen=True)
class Comparison:
    study: Study
    schemes: dict[str, Validation]
    scaled_first: Array  # the purged R² at each λ when X is filled and scaled before the split


def choose(settings: Settings) -> Choosing:
    given = study(settings)
    X, y, penalty = given.data.X, given.data.y, PENALTIES[settings.penalty]
    validation = _validate(given, penalty, given.folds(given.data.horizon))
    train, test = final = given.final(given.window)
    path = rc.path(X[train], y[train], penalty, given.lams, standardize=True, impute=True)
    coefs = np.stack([fit.coefs for fit in (*validation.cv.fold_paths, path)], axis=1)
    verdict = None
    if settings.commit.value is not None:
        fit = path[int(np.searchsorted(given.lams, given.nearest(settings.commit.value)))]
        error = np.mean((y[test] - fit.predict(X[test])) ** 2)
        verdict = Verdict(fit.lam, float(error), float(_r2(error, mean_only_error(y, [final]))))
    return Choosing(given, validation, final, coefs * np.nanstd(X[train], axis=0), verdict)


def compare(settings: Settings) -> Comparison:
    given, penalty = study(settings), PENALTIES[settings.penalty]
    past, _ = given.final()
    folds = {
        "shuffled": [(past[old], past[new]) for old, new in rc.k_folds(len(past), FOLDS)],
        "forward": given.folds(horizon=1),
        "purged": given.folds(given.data.horizon),
    }
    schemes = {name: _validate(given, penalty, each) for name, each in folds.items()}
    X, purged = given.data.X, schemes["purged"]
    early = np.zeros_like(X)
    early[past] = standardized(np.where(np.isnan(X), np.nanmean(X[past], axis=0), X)[past])
    leaky = rc.cross_validate(early, given.data.y, penalty, purged.folds, given.lams)
    return Comparison(given, schemes, _r2(leaky.mean, purged.mean_only))


def _validate(given: Study, penalty: rc.Penalty, folds: list[Fold]) -> Validation:
    X, y = given.data.X, given.data.y
    cv = rc.cross_validate(X, y, penalty, folds, given.lams, standardize=True)
    return Validation(folds, cv, mean_only_error(y, folds))


def _r2(error: Array | np.floating, mean_only: float) -> Array:
    """Rounded, so that the mean-only fit scores exactly zero."""
    return np.asarray(np.round(1 - error / mean_only, 12))


def _mean_step(loadings: Array) -> Array:
    return np.asarray(np.linalg.norm(np.diff(loadings, axis=1), axis=2).mean(axis=1))
