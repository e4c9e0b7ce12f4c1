"""The path, the validation curve and the selection frequencies. None sees the sealed rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regcore.arrays import Array, Brief
from regcore.fitting import Task, fit, path
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import ElasticNet
from regcore.penalties.group import GroupLasso
from regcore.prepare.options import Keywords
from regcore.results import Path
from regcore.selection.cross_validation import cross_validate
from regcore.selection.one_se import mean_and_se, one_se_rule
from regcore.study.design import Design
from regcore.study.plan import L1_SHARES, refusal

GRID_SIZE = 61
RESAMPLES = 50

Progress = Callable[[float], object]  # told what share of the work is done


@dataclass(frozen=True, eq=False)
class Study(Brief):
    design: Design
    path: Path  # on all open rows, with λ rising
    scales: Array  # each column's standard deviation there, once filled
    mean: Array
    se: Array
    lam_min: float
    lam_1se: float

    def position(self, rule: str) -> int:
        lam = {"min": self.lam_min, "1se": self.lam_1se}[rule]
        return int(np.searchsorted(self.path.lams, lam))


def keywords_of(design: Design) -> Keywords:
    return {"loss": design.plan.loss, "standardize": True}


def validate(design: Design, progress: Progress = lambda share: None) -> Study:
    X, y, keywords = design.open.X, design.open.y, keywords_of(design)
    penalty, gaps = _penalty(design, X), bool(np.isnan(X).any())
    lams = _grid(Task.of(X, y, penalty, gaps, keywords))
    folds, errors = design.folds, []
    for k, (train, validation) in enumerate(folds):
        progress(k / (len(folds) + 1))
        if design.plan.loss == "logistic" and np.ptp(y[train]) == 0:
            raise refusal("one_class_in_fold", fold=k + 1)
        own = _penalty(design, X[train]) if isinstance(penalty, GroupLasso) else penalty
        cv = cross_validate(X, y, own, [(train, validation)], lams, **keywords)
        _require(cv.converged)
        errors.append(cv.mean)
    progress(len(folds) / (len(folds) + 1))
    whole = path(X, y, penalty, lams, impute=True, **keywords)
    _require(whole.converged)
    mean, se = mean_and_se(errors, [len(validation) for _, validation in folds])
    assert whole.fill is not None
    scales = np.sqrt(
        sum(np.nansum((rows - whole.fill) ** 2, axis=0) for rows in _blocks(X)) / len(y)
    )
    return Study(design, whole, scales, mean, se, *one_se_rule(lams, mean, se))


def selection_frequencies(
    study: Study, lam: float, progress: Progress = lambda share: None
) -> Array:
    """For each column, the share of random halves of the open rows that keep it at `lam`."""
    design, part = study.design, study.design.open
    counts = np.zeros(len(design.names))
    for done, rows in enumerate(part.ties.halves(RESAMPLES)):
        progress(done / RESAMPLES)
        X, y = part.X[rows], part.y[rows]
        if design.plan.loss == "logistic" and np.ptp(y) == 0:
            raise refusal("one_class_in_half")
        gaps = bool(np.isnan(X).any())
        half = fit(X, y, _penalty(design, X), lam, impute=gaps, **keywords_of(design))
        _require(half.converged)
        counts += half.coef != 0
    return counts / RESAMPLES


def _penalty(design: Design, X: Array) -> Penalty:
    """A group's weight counts only the categories that these training rows have."""
    if design.plan.penalty != "group_lasso":
        return ElasticNet(L1_SHARES[design.plan.penalty])
    sizes = np.bincount(design.groups, (X == 1).any(axis=0))
    return GroupLasso(design.groups, np.sqrt(np.maximum(sizes, 1)))


def _grid(task: Task) -> Array:
    """The default range, rounded so that the λ that is shown is the λ that was fitted."""
    default = task.grid(None)
    spaced = np.geomspace(default[-1], 1.01 * default[0], GRID_SIZE)
    return np.array([float(f"{lam:.3g}") for lam in spaced])


def _blocks(X: Array) -> list[Array]:
    """Views of a few thousand rows, so that arithmetic on them copies little."""
    return np.array_split(X, 1 + len(X) // 4096)


def _require(converged: bool) -> None:
    if not converged:
        raise refusal("uncertified")
