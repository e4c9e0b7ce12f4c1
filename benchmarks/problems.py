"""Seeded problems to time, and a measure of accuracy that trusts no solver."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.data import correlated_columns, load, standardized
from regcore.selection.folds import Fold


@dataclass(frozen=True)
class Problem:
    """X is standardised and y centred. With folds, each training set is standardised afresh."""

    X: Array
    y: Array
    l1_ratio: float
    lams: Array
    folds: list[Fold] | None
    weights: Array | None = None

    def rows(self) -> tuple[Array, Array]:
        """X and y for a peer. Weights are folded into the rows, which is their fastest way."""
        if (w := self.weights) is None:
            return self.X, self.y
        root = np.sqrt(w / w.mean())
        X, y = (each - np.average(each, 0, w) for each in (self.X, self.y))
        return np.asfortranarray(X * root[:, None]), y * root

    def worst_gap(self, paths: list[Array]) -> float:
        """The largest relative duality gap, given a path (a row per λ) for each training set."""
        pairs = zip(self._training_sets, paths, strict=True)
        return float(
            np.max([self._gaps(rows[:, :-1], rows[:, -1], coefs) for rows, coefs in pairs])
        )

    @cached_property
    def _training_sets(self) -> list[Array]:
        """[X y] of each, shrunk to at most p + 1 rows that have the same mean squares."""
        sets = []
        for rows in [train for train, _ in self.folds] if self.folds else [np.arange(len(self.y))]:
            own = standardized(self.X[rows]), self.y[rows] - self.y[rows].mean()
            table = np.column_stack(own if self.folds else self.rows())
            triangle = np.asarray(np.linalg.qr(table, mode="r"))
            sets.append(triangle * np.sqrt(len(triangle) / len(rows)))
        return sets

    def _gaps(self, X: Array, y: Array, coefs: Array) -> Array:
        l1, l2 = self.lams * self.l1_ratio, self.lams * (1 - self.l1_ratio)
        residuals = y - coefs @ X.T
        corr, overlap = residuals @ X / len(y), residuals @ y / len(y)
        smooth = (residuals**2).mean(axis=1) + l2 * (coefs**2).sum(axis=1)
        primal = smooth / 2 + l1 * np.abs(coefs).sum(axis=1)
        # Either dual point gives a bound; each solver is credited with the better.
        dual = np.full(len(l1), -np.inf)
        if self.l1_ratio > 0:
            scale = l1 / np.maximum(np.abs(corr - l2[:, None] * coefs).max(axis=1), l1)
            dual = scale * overlap - scale**2 * smooth / 2
        if self.l1_ratio < 1:
            conjugate = (np.maximum(np.abs(corr) - l1[:, None], 0) ** 2).sum(axis=1) / (2 * l2)
            dual = np.maximum(dual, overlap - (residuals**2).mean(axis=1) / 2 - conjugate)
        return (primal - dual) / np.mean(y**2 / 2)


def diabetes(interactions: bool = False) -> tuple[Array, Array]:
    data = load("diabetes")
    X = standardized(data.X)
    if interactions:  # column 1 is binary, so its square adds nothing
        pairs = [pair for pair in combinations_with_replacement(range(10), 2) if pair != (1, 1)]
        X = np.column_stack([X, *(X[:, i] * X[:, j] for i, j in pairs)])
    return X, data.y


def simulated(n: int, p: int, correlation: float, seed: int) -> tuple[Array, Array]:
    """A chain of correlated columns, at most 20 true effects, and a signal-to-noise ratio of 3."""
    rng = np.random.default_rng(seed)
    X, count = correlated_columns(n, p, correlation, rng), int(np.clip(p // 5, 2, 20))
    effects = rng.uniform(0.5, 2, count) * rng.choice([-1, 1], count)
    signal = X[:, rng.permutation(p)[:count]] @ effects
    return X, signal + rng.normal(scale=signal.std() / np.sqrt(3), size=n)


def one_hot(n: int, p: int, seed: int) -> tuple[Array, Array]:
    """Questions of twelve answers with every answer kept, so that the columns are dependent."""
    rng = np.random.default_rng(seed)
    X = np.eye(12)[rng.integers(12, size=(n, p // 12))].reshape(n, p)
    signal = X[:, :60] @ rng.normal(size=60)
    return X, signal + rng.normal(scale=signal.std(), size=n)


def build(X: Array, y: Array, l1_ratio: float, task: str) -> Problem:
    """`task` is "fit", "path", "weighted", "k-folds", "time-folds" or "stability"."""
    X, y, rows = standardized(X), y - y.mean(), np.arange(len(y))
    lams = rc.path(X, y, rc.ElasticNet(l1_ratio)).lams.copy()
    folds = {"k-folds": rc.k_folds(len(y)), "time-folds": rc.time_folds(rows)}.get(task)
    if task == "stability":  # the very half-samples that regcore draws
        rng = np.random.default_rng(0)
        folds = [(rng.permutation(len(y))[: len(y) // 2], rows[:0]) for _ in range(100)]
    weights = np.random.default_rng(0).uniform(0.2, 3, len(y)) if task == "weighted" else None
    return Problem(X, y, l1_ratio, lams[50:51] if task == "fit" else lams, folds, weights)
