"""Run the solvers that the lessons animate until their answer is certified."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from regcore.arrays import Array
from regcore.certificates import judge
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.quadratic import Quadratic
from regcore.solvers.coordinate_descent import coordinate_descent

Iterates = Callable[[Array, Array, Penalty, float, Array], Iterator[Array]]


def _sweeps(X: Array, y: Array, penalty: Penalty, lam: float, start: Array) -> Iterator[Array]:
    l1_ratio = l1_share(penalty)
    if l1_ratio is None:
        raise ValueError('solver="cd" needs a ridge, lasso or elastic-net penalty')
    p = X.shape[1]
    steps = coordinate_descent(X, y, lam, l1_ratio, start)
    return (step.coef for step in islice(steps, p - 1, None, p))


TEXTBOOK: dict[str, Iterates] = {"cd": _sweeps}


def run_to_the_end(
    name: str, problem: Quadratic, penalty: Penalty, lams: Array, tol: float, max_iter: int
) -> Array:
    """Each λ starts from the answer at the one before."""
    stack, p = problem.corr.shape
    coefs = np.zeros((stack, len(lams), p))
    for k in range(stack):
        single, (X, y), coef = problem.one(k), problem.rows(k), np.zeros(p)
        X, y = X * np.sqrt(len(y)), y * np.sqrt(len(y))
        for i, lam in enumerate(lams):
            for coef in islice(TEXTBOOK[name](X, y, penalty, lam, coef), max_iter):  # noqa: B020
                if judge(single, penalty, lams[i : i + 1], coef[None, None], tol).converged.all():
                    break
            coefs[k, i] = coef
    return coefs
