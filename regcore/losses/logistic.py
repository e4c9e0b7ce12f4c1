"""Mean log-loss: the mean of log(1 + exp(−margin)), where the margin is ±(b₀ + x·b)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import xlogy

from regcore.arrays import Array, Indices, nonzero_or_one, row_dot
from regcore.certificates import ROUNDING, Verdicts
from regcore.losses.squared import WIDE_COLUMNS, Quadratic
from regcore.penalties.base import Penalty


def log_loss(scores: Array, y: Array) -> Array:
    """For each row of scores (log-odds), with y of 0 and 1."""
    margins = scores * (2 * y - 1)
    return (np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)) @ np.full(
        len(y), 1 / len(y)
    )


def _divergence(residuals: Array, shrink: Array | float) -> Array:
    """Mean Kullback–Leibler divergence of the chances shrink × |residual| from |residual|."""
    shrink = np.broadcast_to(shrink, len(residuals))
    rows, total = np.flatnonzero(shrink != 1), np.zeros(len(residuals))
    miss, kept = np.abs(residuals[rows]), shrink[rows]
    total[rows] = xlogy(kept, kept) * miss.sum(axis=1)
    hit = 1 - miss
    miss *= 1 - kept[:, None]  # what shrinking moves from miss to hit
    with np.errstate(divide="ignore"):
        logs = np.log1p(miss / hit)
    hit += miss
    total[rows] += row_dot(hit, logs)
    return np.asarray(total / residuals.shape[1])


@dataclass(frozen=True)
class LogLoss:
    """One problem. Scores have a row for each λ."""

    X: Array  # centred if there is an intercept
    y: Array  # 0 or 1
    intercept: bool

    @cached_property
    def size(self) -> Array:
        return nonzero_or_one(np.sqrt(np.einsum("ij,ij->j", self.X, self.X) / len(self.y)))[None]

    @cached_property
    def null_score(self) -> float:
        """The log-odds of the base rate."""
        return float(np.log(self.y.sum() / (1 - self.y).sum())) if self.intercept else 0.0

    def residuals(self, scores: Array) -> Array:
        """y − probability, accurate even where the probability is within rounding of y."""
        signs = 2 * self.y - 1
        odds = scores * signs
        with np.errstate(over="ignore"):
            np.exp(odds, out=odds)
        odds += 1
        return np.divide(signs, odds, out=odds)

    def quadratic(self, scores: Array, columns: Indices, scale: Array) -> tuple[Quadratic, Array]:
        """The second-order model at each row of scores, times `scale`: weighted least squares.

        Also the weighted means of [X target], from which the intercept follows.
        """
        n, residuals = len(self.y), self.residuals(scores)
        miss = np.abs(residuals)
        weights = miss * np.maximum(1 - miss, 1e-6) + 1e-200  # the floor tames a hopeless row
        table = np.empty((len(scores), len(columns) + 1, n))
        table[:, :-1], table[:, -1] = self.X.T[columns], scores + residuals / weights
        means = (table @ weights[:, :, None])[..., 0] * (self.intercept / weights.sum(axis=1))[
            :, None
        ]
        table -= means[:, :, None]
        table *= np.sqrt(weights * (scale / n)[:, None])[:, None]
        if len(scores) == 1 and len(columns) > max(n, WIDE_COLUMNS):
            return Quadratic.from_rows(table[0, :-1].T, table[0, -1], form_gram=False), means
        gram = table @ table.transpose(0, 2, 1)
        return Quadratic.from_gram(gram, lambda k: (table[k, :-1].T, table[k, -1])), means

    def judge(
        self, penalty: Penalty, lams: Array, scores: Array, coefs: Array, tol: float
    ) -> Verdicts:
        """As for squared loss: the duality gap where there is one, or else the KKT residual."""
        residuals, size = self.residuals(scores), self.size[0]
        corr, imbalance = (
            residuals @ self.X / len(self.y),
            self.intercept * np.abs(residuals.mean(axis=1)),
        )
        kkt = np.maximum((penalty.violation(coefs, corr, lams, size) / size).max(axis=1), imbalance)
        at_rounding = kkt <= ROUNDING * np.minimum(1 + np.abs(coefs) @ size, 1e6)
        gap, dual = np.full(len(lams), np.nan), penalty.dual(corr, lams)
        if dual is not None:
            shrink, conjugate = dual
            gap = (
                lams * penalty.values(coefs)
                + conjugate
                - shrink * row_dot(coefs, corr)
                + _divergence(residuals, shrink)
            )
            gap = np.abs(gap) / log_loss(np.full(len(self.y), self.null_score), self.y)
        # The dual point is feasible only where the intercept is optimal.
        has_gap = np.isfinite(gap) & (lams > 0) & (imbalance <= tol)
        is_gap = has_gap & ((gap <= tol) | ~at_rounding)
        value = np.where(is_gap, gap, kkt)
        return Verdicts(value[None], is_gap[None], ((value <= tol) | at_rounding)[None])

    def require_overlap(self, cause: str) -> None:
        """Refuse classes that the columns separate, even with ties on the boundary."""
        from scipy.optimize import linprog  # slow to import, and rarely needed

        design = np.column_stack([self.X, np.full(len(self.y), float(self.intercept))])
        signed = design / nonzero_or_one(np.abs(design).max(axis=0)) * (2 * self.y - 1)[:, None]
        best = linprog(
            -signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1)
        )
        if best.fun is not None and -best.fun > 1e-6:
            raise ValueError(f"the classes in y are separable, so no finite fit exists {cause}")
