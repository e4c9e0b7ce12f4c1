"""Ridge and lasso paths on the diabetes data."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array
from regcore.data import load, standardized

LAMS = np.append(0, log_grid(0.0001, 1000))


@dataclass(frozen=True)
class Result:
    names: tuple[str, ...]
    coefs: Array
    r_squared: Array


def run(penalty: rc.Penalty) -> Result:
    diabetes = load("diabetes")
    X, y = standardized(diabetes.X), diabetes.y
    path = rc.path(X, y, penalty, LAMS)
    r_squared = 1 - ((y - path.predict(X)) ** 2).mean(axis=1) / y.var()
    return Result(diabetes.names, path.coefs, r_squared.round(12))
