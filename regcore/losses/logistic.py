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
FAINT = 1e-4  # rows with less than this share of the mean variance hardly shape a Hessian
DAMPING = 100  # times the rounding, so that a Hessian stays positive
COSTLY = 1e7  # rows × columns², past which a Hessian is worth forming in single precision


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
        weights = np.ones(len(self.y)) if self.weights is None else self.weights
        return weights / weights.sum()

    @cached_property
    def size(self) -> Array:
        return nonzero_or_one(np.sqrt(np.einsum("i,ij,ij->j", self.shares, self.X, self.X)))[None]

    @cached_property
    def null_fit(self) -> Array:
        """The log-odds of the base rate, and no slopes. Fits are (b₀, b), here and below."""
        odds = (self.shares @ self.y) / (self.shares @ (1 - self.y)) if self.intercept else 1
        return np.append(np.log(odds), np.zeros(self.X.shape[1]))

    def sample(self, count: int) -> "LogLoss":
        """The same problem on `count` random rows."""
        rows = np.sort(np.random.default_rng(0).choice(len(self.y), count, replace=False))
        weights = self.shares[rows] / self.shares[rows].mean()
        return LogLoss(self.X.T.take(rows, axis=1).T, self.y[rows], self.intercept, weights)

    def blocks(self, width: int, times: int = 1) -> Iterator[slice]:
        """The rows in blocks, so that no table of rows × `width` is ever held whole."""
        step = times * max(BLOCK_CELLS // max(width, self.X.shape[1]), 4 * self.X.shape[1])
        return (slice(start, start + step) for start in range(0, len(self.y), step))

    def scores(self, fits: Array) -> Array:
        scores = fits[..., 1:] @ self.X.T
        scores += fits[..., :1]
        return scores

    def value(self, scores: Array) -> float:
        return float(log_loss(scores, self.y, self.weights))

    def pull(self, fits: Array) -> tuple[Array, Array]:
        """Minus the gradient at each fit, and the mean odds against the true class."""
        total, against = np.zeros_like(fits), np.zeros(len(fits))
        for rows in self.blocks(len(fits)):
            X, signs, shares = self.X[rows], 2 * self.y[rows] - 1, self.shares[rows]
            odds = fits[:, 1:] @ X.T
            odds += fits[:, :1]
            odds *= -signs
            np.exp(np.minimum(odds, 700, out=odds), out=odds)
            against += odds @ shares
            odds /= 1 + odds
            odds *= signs * shares  # now y − probability, times the row's share
            total[:, 0] += self.intercept * odds.sum(axis=1)
            total[:, 1:] += odds @ X
        return total, against

    def rough_hessians(self, fits: Array) -> Array:
        """[1 X]ᵀ·W·[1 X] at each fit, where W holds p(1 − p)/n, to four digits or more.

        The intercept is then eliminated: the first row keeps ΣW and the columns' weighted means.
        """
        size = np.append(1, self.size)
        kind = np.float32 if self.X.size * len(size) > COSTLY else np.float64
        total, unit_fits = np.zeros((*fits.shape, len(size))), (fits * size).astype(kind)
        for rows in self.blocks(1, times=6):
            block = np.full((len(size), len(self.y[rows])), self.intercept, kind)
            np.multiply(self.X[rows].T, 1 / size[1:, None], out=block[1:])
            odds = np.exp(-np.abs(unit_fits @ block).clip(max=60))
            variances = odds / (1 + odds) ** 2 * self.shares[rows].astype(kind)
            for hessian, variance in zip(total, variances, strict=True):
                rest, telling = block, variance > FAINT * variance.mean()
                if 2 * np.count_nonzero(telling) < len(telling):  # nearly separable classes
                    rest, variance = block.compress(telling, axis=1), variance[telling]
                weighted = rest * np.sqrt(variance)
                hessian += weighted @ weighted.T
        total *= np.outer(size, size) * (1 + DAMPING * np.finfo(kind).eps * np.eye(len(size)))
        total[:, 0, 1:] /= nonzero_or_one(total[:, 0, :1])
        total[:, 1:, 1:] -= total[:, 1:, :1] * total[:, :1, 1:]
        return total

    def residuals(self, scores: Array) -> Array:
        """y − probability, accurate even where the probability is within rounding of y."""
        signs = 2 * self.y - 1
        odds = scores * signs
        with np.errstate(over="ignore"):
            np.exp(odds, out=odds)
        odds += 1
        return np.divide(signs, odds, out=odds)

    def corr(self, scores: Array) -> Array:
        """Xᵀ(y − probability)/n."""
        return (self.residuals(scores) * self.shares) @ self.X

    def quadratic(self, scores: Array, columns: Indices) -> tuple[Quadratic, Array]:
        """The second-order model at these scores: weighted least squares on some columns.

        Also the weighted means of [X target], from which the intercept follows.
        """
        residuals = self.residuals(scores)
        miss = np.abs(residuals)
        weights = miss * np.maximum(1 - miss, 1e-6) + 1e-200  # the floor tames a hopeless row
        target, weights = scores + residuals / weights, weights * self.shares
        means = np.append((weights @ self.X)[columns], weights @ target)
        means *= self.intercept / weights.sum()

        def table(rows: slice) -> Array:
            part = np.vstack([self.X[rows].T[columns], target[rows]])
            part -= means[:, None]
            part *= np.sqrt(weights[rows])
            return part

        @cache
        def rows_of(_: int) -> tuple[Array, Array]:
            whole = table(slice(None))
            return whole[:-1].T, whole[-1]

        if len(columns) > max(len(self.y), WIDE_COLUMNS):
            return Quadratic.from_rows(*rows_of(0), form_gram=False), means
        gram = np.zeros((1, len(means), len(means)))
        for part in map(table, self.blocks(len(means))):
            gram += part @ part.T
        return Quadratic.from_gram(gram, rows_of), means

    def miss(self, penalty: Penalty, lams: Array, fits: Array, pull: Array) -> Array:
        """The worst violation of the optimality conditions, on columns of size 1."""
        violation = penalty.violation(fits[:, 1:], pull[:, 1:], lams, self.size[0]) / self.size
        return np.maximum(violation.max(axis=1), np.abs(pull[:, 0]))

    def judge(
        self,
        penalty: Penalty,
        lams: Array,
        fits: Array,
        tol: float,
        known: tuple[Array, Array] | None = None,
    ) -> Verdicts:
        """As for squared loss: the duality gap where there is one, or else the KKT residual.

        `known` is `pull(fits)`, if the caller has it already.
        """
        coefs, size, (pull, against) = fits[:, 1:], self.size[0], known or self.pull(fits)
        corr, imbalance = pull[:, 1:], np.abs(pull[:, 0])
        kkt = self.miss(penalty, lams, fits, pull)
        at_rounding = kkt <= ROUNDING * np.minimum(1 + np.abs(coefs) @ size, 1e6)
        gap, dual = np.full(len(lams), np.nan), penalty.dual(corr, lams)
        if dual is not None:
            shrink, conjugate = dual
            gap = np.abs(lams * penalty.values(coefs) + conjugate - shrink * row_dot(coefs, corr))
            # Shrinking the residuals costs their Kullback–Leibler divergence, which χ² bounds.
            gap += (1 - shrink) ** 2 * against
            gap /= self.value(np.full(len(self.y), self.null_fit[0]))
        # The dual point is feasible only where the intercept is optimal.
        has_gap = np.isfinite(gap) & (lams > 0) & (imbalance <= tol)
        is_gap = has_gap & ((gap <= tol) | ~at_rounding)
        value = np.where(is_gap, gap, kkt)
        return Verdicts(value[None], is_gap[None], ((value <= tol) | at_rounding)[None])


def rough_model(hessians: Array, fits: Array, pulls: Array, lams: Array) -> tuple[Quadratic, Array]:
    """As `LogLoss.quadratic`, for a stack of rough Hessians.

    Each model is divided by its λ, so that all of them can be solved in one call, at λ = 1.
    """
    total, means, coefs = nonzero_or_one(hessians[:, 0, 0]), hessians[:, 0, 1:], fits[:, 1:]
    gram = hessians[:, 1:, 1:] * (1 / lams)[:, None, None]
    pull = (pulls[:, 1:] - pulls[:, :1] * means) / lams[:, None]
    corr = (coefs[:, None] @ gram)[:, 0] + pull
    power = row_dot(coefs, corr + pull) + 1 / lams  # a working residual has a mean square near 1

    @cache
    def rows_of(k: int) -> tuple[Array, Array]:
        """Made-up rows that have this Gram matrix."""
        whole = np.block([[gram[k], corr[k, :, None]], [corr[k], power[k]]])
        size = nonzero_or_one(np.sqrt(np.abs(whole.diagonal())))
        variances, basis = np.linalg.eigh(np.nan_to_num(whole / np.outer(size, size)))
        table = np.sqrt(np.where(variances > ROUNDING, variances, 0))[:, None] * basis.T * size
        return table[:, :-1], table[:, -1]

    target = fits[:, 0] + row_dot(means, coefs) + pulls[:, 0] / total
    return Quadratic(gram, corr, power, rows_of), np.column_stack([means, target])
