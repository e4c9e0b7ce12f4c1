"""Run the solvers that the lessons animate until their answer is certified."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from regcore.arrays import Array
from regcore.certificates import judge
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.prepare.options import Options
from regcore.solvers.textbook.admm import admm
from regcore.solvers.textbook.coordinate_descent import coordinate_descent
from regcore.solvers.textbook.proximal_gradient import proximal_gradient

Iterates = Callable[[Array, Array, Penalty, float, Array], Iterator[Array]]


def _sweeps(X: Array, y: Array, penalty: Penalty, lam: float, start: Array) -> Iterator[Array]:
    l1_ratio = l1_share(penalty)
    if l1_ratio is None:
        raise ValueError(
            'solver="cd" needs a ridge, lasso or elastic-net penalty, with no penalty_factor'
        )
    p = X.shape[1]
    steps = coordinate_descent(X, y, lam, l1_ratio, start)
    return (step.coef for step in islice(steps, p - 1, None, p))


def _proximal(
    X: Array, y: Array, penalty: Penalty, lam: float, start: Array, accelerate: bool
) -> Iterator[Array]:
    steps = proximal_gradient(X, y, penalty, lam, accelerate=accelerate, start=start)
    return (step.coef for step in steps)


def _admm(X: Array, y: Array, penalty: Penalty, lam: float, start: Array) -> Iterator[Array]:
    rho = float(np.mean(X**2)) or 1.0
    return (step.z for step in admm(X, y, penalty, lam, rho=rho, adapt=True, tol=0, start=start))


TEXTBOOK: dict[str, Iterates] = {
    "cd": _sweeps,
    "ista": partial(_proximal, accelerate=False),
    "fista": partial(_proximal, accelerate=True),
    "admm": _admm,
}


def run_to_the_end(
    problem: Quadratic, penalty: Penalty, lams: Array, options: Options, start: Array | None
) -> Array:
    """Each λ starts from the answer at the one before."""
    stack, p = problem.corr.shape
    iterates, tol = TEXTBOOK[options.solver], options.tol
    coefs = np.zeros((stack, len(lams), p))
    for k in range(stack):
        single, (X, y), coef = (
            problem.one(k),
            problem.rows(k),
            np.zeros(p) if start is None else start[k],
        )
        X, y = X * np.sqrt(len(y)), y * np.sqrt(len(y))
        for i, lam in enumerate(lams):
            for coef in islice(iterates(X, y, penalty, lam, coef), options.max_iter):  # noqa: B020
                if judge(single, penalty, lams[i : i + 1], coef[None, None], tol).converged.all():
                    break
            coefs[k, i] = coef
    return coefs
