"""The whole lasso path, exactly: it is a straight line between one knot and the next."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen
from regcore.certificates import ConvergenceWarning, judge
from regcore.fitting import Task
from regcore.penalties.elastic_net import Lasso
from regcore.prepare.checking import Names
from regcore.prepare.options import Options
from regcore.solvers.fast.homotopy import follow

LOWEST = 1e-12  # of λ_max; a knot below this is rounding


@dataclass(frozen=True)
class Event:
    lam: float
    column: int
    enters: bool  # as λ falls; otherwise it leaves


@dataclass(frozen=True, eq=False)
class Knots(Frozen):
    lams: Array  # one per event, falling from λ_max, and then 0
    intercepts: Array
    coefs: Array
    events: tuple[Event, ...]
    converged: bool
    names: Names


@np.errstate(all="ignore")
def lasso_knots(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, standardize: bool = False
) -> Knots:
    """Every λ at which a column enters or leaves the lasso, and the fit there."""
    task = Task.of(X, y, Lasso(), False, {"intercept": intercept, "standardize": standardize})
    problem, scaling = next(task.quadratics())
    homotopy = follow(problem, LOWEST * np.abs(problem.corr).max())
    lams, columns = np.append(homotopy.knots[0], 0), homotopy.columns[0].tolist()
    coefs = homotopy.coefs(lams)
    coefs[0, np.arange(len(columns)), columns] = 0
    events = tuple(
        Event(float(lams[k]), j, columns[:k].count(j) % 2 == 0) for k, j in enumerate(columns)
    )
    # Optimal at the knots is not enough: a missed knot shows between them.
    between = (lams[1:] + lams[:-1]) / 2, (coefs[:, 1:] + coefs[:, :-1]) / 2
    converged = all(
        judge(problem, task.penalty, at, fits, Options.tol).converged.all()
        for at, fits in ((lams, coefs), between)
    )
    if not converged:
        message = "the columns are too nearly dependent to certify the knots; use path() instead"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
    intercepts, coefs = scaling.to_caller_units(coefs)
    return Knots(lams, intercepts[0], coefs[0], events, converged, task.sample.names)
