"""Squared loss as a quadratic in the coefficients: the form that every solver works on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regcore.arrays import EPS, Array, Indices, nonzero_or_one, row_dot

WIDE_COLUMNS = 250  # past this, and past the number of rows, no Gram matrix is formed


def rank_cutoff(X: Array) -> float:
    """On columns of size 1, a singular value below this share of the largest is rounding."""
    return float(16 * EPS * np.sqrt(max(X.shape)))


@dataclass(frozen=True)
class Quadratic:
    """A stack of losses SSE/(2n) = power/2 − corr·b + bᵀ·gram·b/2, one per fold or resample.

    The first axis of every array counts the problems. Coefficients have the shape
    (problems, values of λ, columns).
    """

    gram: Array | None  # XᵀX/n; None for a single problem too wide to be worth one
    corr: Array  # Xᵀy/n
    power: Array  # yᵀy/n
    rows: Callable[[int], tuple[Array, Array]]  # one problem's X/√n and y/√n

    @classmethod
    def from_rows(cls, X: Array, y: Array, *, form_gram: bool = True) -> "Quadratic":
        """One problem, from rows that are already centred and divided by √n."""
        gram = (X.T @ X)[None] if form_gram else None
        return cls(gram, (y @ X)[None], (y @ y)[None], lambda _: (X, y))

    @classmethod
    def from_gram(cls, gram: Array, rows: Callable[[int], tuple[Array, Array]]) -> "Quadratic":
        """From a stack of Gram matrices of [X y]."""
        return cls(gram[:, :-1, :-1], gram[:, -1, :-1], gram[:, -1, -1], rows)

    def null_corr(self, free: Array) -> Array:
        """For a single problem: Xᵀr/n when only the unpenalised directions are fitted."""
        if not len(free):
            return self.corr[0]
        X, y = self.rows(0)
        columns = X @ free.T
        columns /= nonzero_or_one(np.linalg.norm(columns, axis=0))
        return (y - columns @ np.linalg.lstsq(columns, y, rcond=1e-12)[0]) @ X

    @cached_property
    def full_gram(self) -> Array:
        if self.gram is not None:
            return self.gram
        X, _ = self.rows(0)
        return (X.T @ X)[None]

    @cached_property
    def size(self) -> Array:
        """The root mean square of each column, or 1 for a column of zeros."""
        if self.gram is not None:
            return nonzero_or_one(np.sqrt(self.gram.diagonal(0, 1, 2)))
        X, _ = self.rows(0)
        return nonzero_or_one(np.sqrt(np.einsum("ij,ij->j", X, X)))[None]

    @cached_property
    def unit_gram(self) -> Array:
        """The Gram matrix with every column scaled to size 1, so that units cannot matter."""
        inverse = 1 / self.size
        scaled = self.full_gram * inverse[:, :, None]
        scaled *= inverse[:, None, :]
        return scaled

    @cached_property
    def least_curvature(self) -> float:
        """For a single problem: the least real eigenvalue of `unit_gram`."""
        if self.gram is not None and (least := np.linalg.eigvalsh(self.unit_gram[0])[0]) > 1e-12:
            return float(least)
        X, _ = self.rows(0)
        singular = np.linalg.svd(X / self.size, compute_uv=False)
        return float(singular[singular > rank_cutoff(X) * singular[0]].min(initial=1) ** 2)

    def left_to_explain(self, coef: Array, ridge: float) -> float:
        """For a single problem: how far the mean squared error + ridge·‖b‖² is above its least."""
        X, y = self.rows(0)
        if ridge:  # least squares, with √ridge·I stacked under X and zeros under y
            X, y = np.vstack([X, np.sqrt(ridge) * np.eye(len(coef))]), np.append(y, 0 * coef)
        unit = X / nonzero_or_one(np.linalg.norm(X, axis=0))
        left, singular, _ = np.linalg.svd(unit, full_matrices=False)
        real = singular > rank_cutoff(X) * singular[0]
        return float(np.square((y - X @ coef) @ left[:, real]).sum())

    def residual_corr(self, coefs: Array) -> Array:
        """Xᵀ(y − Xb)/n: each column's correlation with the residual, or minus the gradient."""
        if self.gram is not None:
            gram = self.gram
            if gram.shape[1] > WIDE_COLUMNS and (few := coefs.any(axis=(0, 1))).mean() < 0.4:
                coefs, gram = coefs[..., few], gram[:, few]  # a sparse fit needs few of its rows
            fitted = coefs @ gram
            return np.subtract(self.corr[:, None], fitted, out=fitted)
        X, y = self.rows(0)
        used = np.flatnonzero(coefs[0].any(axis=0))
        return ((y - coefs[0][:, used] @ X[:, used].T) @ X)[None]

    def loss(self, coefs: Array, residual_corr: Array) -> Array:
        explained = row_dot(coefs, self.corr[:, None] + residual_corr)
        return np.maximum(self.power[:, None] - explained, 0) / 2

    def one(self, k: int) -> "Quadratic":
        """The k-th problem, as a stack of one."""
        if len(self.power) == 1:
            return self
        gram, keep = self.full_gram, slice(k, k + 1)
        return Quadratic(gram[keep], self.corr[keep], self.power[keep], lambda _: self.rows(k))

    def gram_of(self, columns: Indices) -> Array:
        """For a single problem: the Gram matrix of these columns alone."""
        if self.gram is None:
            return self.restricted(columns).full_gram[0]
        return np.asarray(self.gram[0].take(columns, 0).take(columns, 1))

    def restricted(self, columns: Indices) -> "Quadratic":
        """A single problem with all other columns left out."""
        X, y = self.rows(0)
        return Quadratic.from_rows(np.asfortranarray(X[:, columns]), y)
