"""AIC, BIC and Cp: the training error plus a charge for each degree of freedom.

    AIC = n·log(RSS/n) + 2·df    BIC = n·log(RSS/n) + df·log n    Cp = (RSS + 2·df·σ²)/n

They assume a linear truth with independent noise of constant variance. The lasso's df is the
rank of its active columns (Zou, Hastie and Tibshirani, 2007); a ridge part shrinks each of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen
from regcore.fitting import Task
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import l1_share
from regcore.prepare.centring import scaled_rows
from regcore.prepare.checking import as_positive
from regcore.prepare.options import Keywords
from regcore.results import Path
from regcore.theory.shrinkage import ranked_svd


@dataclass(frozen=True, eq=False)
class Criteria(Frozen):
    """One value per λ; NaN where a criterion is not defined."""

    lams: Array
    rss: Array
    df: Array  # with one for the intercept, if there is one
    aic: Array
    bic: Array
    cp: Array
    noise_variance: float | None
    inapplicable: Mapping[str, str]  # each criterion that cannot choose λ here, and why
    path: Path

    def best(self, criterion: Literal["aic", "bic", "cp"]) -> float:
        """The λ that minimises it (the largest, in a tie), or an error that says why none does."""
        if criterion not in ("aic", "bic", "cp"):
            raise ValueError(f'criterion must be "aic", "bic" or "cp", got {criterion!r}')
        if criterion in self.inapplicable:
            raise ValueError(f"{criterion} does not apply: {self.inapplicable[criterion]}")
        values = getattr(self, criterion)
        return float(self.lams[values == values.min()].max())


def information_criteria(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    noise_variance: float | None = None,
    **keywords: Unpack[Keywords],
) -> Criteria:
    """For ridge, lasso and elastic net. Cp's σ² comes from least squares unless it is given."""
    task, l1_ratio = Task.of(X, y, penalty, False, keywords), l1_share(penalty)
    if l1_ratio is None or task.options.loss != "squared":
        raise ValueError("the criteria need squared loss and a ridge, lasso or elastic-net penalty")
    sample, options, n = task.sample, task.options, len(task.sample.y)
    path = task.paths(task.grid(lams))[0]
    table, _ = scaled_rows(sample.X, sample.y, options.intercept, options.standardize)
    columns, target = table[:, :-1], table[:, -1]
    rss = ((sample.y - path.predict(sample.X)) ** 2).sum(axis=1)
    df = options.intercept + _degrees_of_freedom(columns, path, l1_ratio)

    left, d, _ = ranked_svd(columns)
    spare = n - options.intercept - np.count_nonzero(d)
    least_rss = np.sum((target - left[:, d > 0] @ (target @ left[:, d > 0])) ** 2)
    exact = 1e-20 * (target @ target)
    reasons = {}
    if spare <= 0 or least_rss <= exact:
        cause = "least squares fits these rows exactly, so"
        reasons = dict.fromkeys(("aic", "bic"), f"{cause} log(RSS) falls without limit as λ → 0")
        if noise_variance is None:
            reasons["cp"] = f"{cause} there is no estimate of the noise; pass noise_variance"
    if noise_variance is not None:
        noise_variance = as_positive(noise_variance, "noise_variance")
    elif not reasons:
        noise_variance = float(least_rss / spare)
    misfit = n * np.log(np.where(rss > exact, rss, np.nan) / n)
    cp = (rss + 2 * df * (noise_variance or np.nan)) / n
    aic, bic = misfit + 2 * df, misfit + df * np.log(n)
    return Criteria(
        path.lams, rss, df, aic, bic, cp, noise_variance, MappingProxyType(reasons), path
    )


def _degrees_of_freedom(X: Array, path: Path, l1_ratio: float) -> Array:
    """The trace of ridge's hat matrix on the active columns; many λ share one active set."""
    active = (path.coefs != 0) | (path.lams * l1_ratio == 0)[:, None]
    shifts, df = len(X) * path.lams * (1 - l1_ratio), np.zeros(len(path))
    if len(X) > X.shape[1]:
        X = np.asarray(np.linalg.qr(X, mode="r"), dtype=np.float64)
    for columns in np.unique(active[active.any(axis=1)], axis=0):
        d, same = ranked_svd(X[:, columns])[1], (active == columns).all(axis=1)
        df[same] = (d[d > 0] ** 2 / (d[d > 0] ** 2 + shifts[same, None])).sum(axis=1)
    return df
