"""Newton's method for the log-loss, or iteratively reweighted least squares (IRLS).

Near the current log-odds η, with probabilities p, the loss is like the squared loss of the working
response z = η + (y − p)/w, with the weights w = p(1 − p). Fit that, penalty and all, and repeat.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from regcore.arrays import Array
from regcore.penalties.elastic_net import ElasticNet
from regcore.solvers.textbook.coordinate_descent import coordinate_descent
from regcore.solvers.textbook.start import checked_start


@dataclass(frozen=True)
class NewtonStep:
    """One weighted least-squares problem, and its answer."""

    weights: Array
    working_response: Array
    intercept: float
    coef: Array


def newton(
    X: Array, y: Array, lam: float, l1_ratio: float = 1.0, sweeps: int = 20
) -> Iterator[NewtonStep]:
    """Minimise mean log-loss + λ·elastic net, for y of 0 and 1, without end.

    Each step is a full one. On awkward data that can overshoot, so `fit` adds a line search.
    """
    X, y, coef = checked_start(X, y, ElasticNet(l1_ratio), lam, None)
    if not np.isin(y, (0, 1)).all():
        raise ValueError("y must hold only 0 and 1")
    intercept = 0.0
    while True:
        scores = intercept + X @ coef
        probability = (1 + np.tanh(scores / 2)) / 2  # 1/(1 + exp(−η)), without overflow
        weights = np.maximum(probability * (1 - probability), 1e-10)  # 1. weigh the rows
        working = scores + (y - probability) / weights  # 2. form the working response
        x_mean, z_mean = weights @ X / weights.sum(), weights @ working / weights.sum()
        root = np.sqrt(weights)
        rows = root[:, None] * (X - x_mean), root * (working - z_mean)  # 3. centre and scale
        for update in islice(coordinate_descent(*rows, lam, l1_ratio, coef), sweeps * len(coef)):
            coef = update.coef  # 4. fit penalised least squares
        intercept = float(z_mean - x_mean @ coef)  # 5. recover the intercept
        yield NewtonStep(weights, working, intercept, coef)
