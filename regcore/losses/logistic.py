"""Mean log-loss: the mean of log(1 + exp(−margin)), where the margin is ±(b₀ + x·b)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from regcore.arrays import Array, Indices, nonzero_or_one, row_dot
from regcore.certificates import ROUNDING, Verdicts
from regcore.losses.squared import WIDE_COLUMNS, Quadratic
from regcore.penalties.base import Penalty

BLOCK_CELLS = 60_000  # a block of rows this large stays in the processor's cache
SUSPECTS = 1000  # rows added at once to the search for a separating direction


def log_loss(scores: Array, y: Array, weights: Array | None = None) -> Array:
    """For each row of scores (log-odds), with y of 0 and 1."""
    margins = scores * (2 * y - 1)
    losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)  # exp cannot overflow
    return losses @ (np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum())


@dataclass(frozen=True)
class LogLoss:
    """One problem. Scores have a row for each λ."""

    X: Array  # centred if there is an intercept
    y: Array  # 0 or 1
    intercept: bool
    weights: Array | None = None  # of the rows: positive, with mean 1

    @cached_property
    def shares(self) -> Array:
        """Each row's part in the mean loss."""
        return (np.ones(len(self.y)) if self.weights is None else self.weights) / len(self.y)

    @cached_property
    def size(self) -> Array:
        return nonzero_or_one(np.sqrt(np.einsum("i,ij,ij->j", self.shares, self.X, self.X)))[None]

    @cached_property
    def null_score(self) -> float:
        """The log-odds of the base rate."""
        odds = (self.shares @ self.y) / (self.shares @ (1 - self.y))
        return float(np.log(odds)) if self.intercept else 0.0

    def blocks(self, width: int) -> Iterator[slice]:
        """The rows in blocks, so that no table of rows × `width` is ever held whole."""
        step = max(BLOCK_CELLS // max(width, self.X.shape[1]), 4 * self.X.shape[1])
        return (slice(start, start + step) for start in range(0, len(self.y), step))

    def scores(self, fits: Array) -> Array:
        """`fits` are rows of (b₀, b), here and below."""
        scores = fits[..., 1:] @ self.X.T
        scores += fits[..., :1]
        return scores

    def _signed_blocks(self, width: int) -> Iterator[tuple[Array, Array]]:
        """Blocks of [1 X]ᵀ, negated for the first class: fits @ block are the margins."""
        for rows in self.blocks(width):
            signs = 2 * self.y[rows] - 1
            block = np.empty((1 + self.X.shape[1], len(signs)))
            block[0] = self.intercept * signs
            np.multiply(self.X[rows].T, signs, out=block[1:])
            yield block, self.shares[rows]

    def pull(self, fits: Array, against: Array | None = None) -> Array:
        """Minus the gradient. The mean odds against the true class are added to `against`."""
        total = np.zeros_like(fits)
        for block, shares in self._signed_blocks(len(fits)):
            odds = fits @ block
            np.exp(odds, out=odds)
            if against is not None:
                against += (1 / odds) @ shares
            odds += 1
            total += np.divide(shares, odds, out=odds) @ block.T
        return total

    def hessians(self, fits: Array) -> Array:
        total = np.zeros((*fits.shape, fits.shape[1]))
        for block, shares in self._signed_blocks(fits.shape[1]):
            weighted = np.empty_like(block)
            for hessian, roots in zip(
                total, 0.5 * shares**0.5 / np.cosh(fits @ block / 2), strict=True
            ):
                np.multiply(block, roots, out=weighted)
                hessian += weighted @ weighted.T
        return total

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
        target, weights = scores + residuals / weights, weights * self.shares
        roots = np.sqrt(weights * scale[:, None])
        means = np.column_stack([(weights @ self.X)[:, columns], row_dot(weights, target)])
        means *= (self.intercept / weights.sum(axis=1))[:, None]

        def table(rows: slice) -> Array:
            part = np.empty((len(scores), len(columns) + 1, len(self.y[rows])))
            part[:, :-1], part[:, -1] = self.X[rows].T[columns], target[:, rows]
            part -= means[:, :, None]
            part *= roots[:, None, rows]
            return part

        @cache
        def rows_of(k: int) -> tuple[Array, Array]:
            whole = table(slice(None))[k]
            return whole[:-1].T, whole[-1]

        if len(scores) == 1 and len(columns) > max(n, WIDE_COLUMNS):
            return Quadratic.from_rows(*rows_of(0), form_gram=False), means
        gram = np.zeros((len(scores), len(columns) + 1, len(columns) + 1))
        for part in map(table, self.blocks(len(columns) + 1)):
            gram += part @ part.transpose(0, 2, 1)
        return Quadratic.from_gram(gram, rows_of), means

    def judge(self, penalty: Penalty, lams: Array, fits: Array, tol: float) -> Verdicts:
        """As for squared loss: the duality gap where there is one, or else the KKT residual."""
        coefs, size, against = fits[:, 1:], self.size[0], np.zeros(len(lams))
        pull = self.pull(fits, against)
        corr, imbalance = pull[:, 1:], np.abs(pull[:, 0])
        kkt = np.maximum((penalty.violation(coefs, corr, lams, size) / size).max(axis=1), imbalance)
        at_rounding = kkt <= ROUNDING * np.minimum(1 + np.abs(coefs) @ size, 1e6)
        gap, dual = np.full(len(lams), np.nan), penalty.dual(corr, lams)
        if dual is not None:
            shrink, conjugate = dual
            gap = np.abs(lams * penalty.values(coefs) + conjugate - shrink * row_dot(coefs, corr))
            # Shrinking the residuals costs their Kullback–Leibler divergence, which χ² bounds.
            gap += (1 - shrink) ** 2 * against
            gap /= log_loss(np.full(len(self.y), self.null_score), self.y, self.weights)
        # The dual point is feasible only where the intercept is optimal.
        has_gap = np.isfinite(gap) & (lams > 0) & (imbalance <= tol)
        is_gap = has_gap & ((gap <= tol) | ~at_rounding)
        value = np.where(is_gap, gap, kkt)
        return Verdicts(value[None], is_gap[None], ((value <= tol) | at_rounding)[None])

    def separates(self, direction: Array) -> bool:
        """Whether moving this way helps some rows and harms none, so that it can go on for ever."""
        margins = self.scores(direction) * (2 * self.y - 1)
        return bool(margins.max() > 0 and margins.min() >= -1e-9 * margins.max())

    def is_separable(self, fit: Array) -> bool:
        """Seek a direction for the rows that `fit` gets most wrong, then add any that it fails."""
        from scipy.optimize import linprog  # slow to import, and rarely needed

        signs = 2 * self.y - 1
        reach = np.append(1, nonzero_or_one(np.maximum(self.X.max(axis=0), -self.X.min(axis=0))))
        total = np.append(self.intercept * signs.sum(), signs @ self.X) / reach
        margins, held = self.scores(fit) * signs, np.zeros(len(signs), dtype=bool)
        while True:
            held[np.argsort(margins)[:SUSPECTS]] = True
            design = np.column_stack([np.full(held.sum(), float(self.intercept)), self.X[held]])
            signed = design / reach * signs[held, None]
            best = linprog(-total, A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
            if best.x is None or total @ best.x <= 1e-6:
                return False
            best.x[0] *= self.intercept
            margins = np.where(held, np.inf, self.scores(best.x / reach) * signs)
            if margins.min() > -1e-9:
                return True
