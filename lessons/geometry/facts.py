"""The numbers that the prose quotes, all for the opening settings."""

from functools import cache

import numpy as np

import regcore as rc
from lessons.geometry import experiment as ex


@cache
def facts() -> dict[str, float]:
    settings, b = ex.Settings(), np.array(ex.STARTS["uneven"])
    X = ex.columns(settings.correlation)
    lasso, ridge, even = (
        rc.fit(X, X @ start, penalty, settings.strength).coef
        for start, penalty in ((b, rc.Lasso()), (b, rc.Ridge()), (ex.EDGE_START, rc.Lasso()))
    )
    pairs = {
        "b": b,
        "lasso": lasso,
        "ridge": ridge,
        "start": ex.EDGE_START,
        "even": even,
        "d": b - lasso,
        "pull": settings.gram @ (b - lasso),
    }
    return {f"{name}{j + 1}": pair[j] for name, pair in pairs.items() for j in range(2)} | {
        "a": ex.L1_SHARES["elastic_net"],
        "r": settings.correlation,
        "lam": settings.strength,
        "size2": abs(b[1]),
        "cost": np.abs(b).sum(),
        "spent": np.abs(lasso).sum(),
        "corner": ex.BUDGETS[ex.over_budgets(settings).beta[:, 1] == 0].max(),
    }
