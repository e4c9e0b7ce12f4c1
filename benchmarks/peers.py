"""Other libraries in their fastest calling forms: no input checks, a Gram matrix made by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model

from benchmarks.problems import Problem
from regcore.arrays import Array

__all__ = ["DEFAULT_TOLERANCE", "PEERS", "TOLERANCES", "adelie", "adelie_path"]

try:
    import adelie
except ImportError:  # see docs/performance.md for how to install it
    adelie = None

# Centred X and y, falling λ, l1_ratio and a tolerance in; a row of coefficients per λ out.
Solve = Callable[[Array, Array, Array, float, float], Array]

TOLERANCES = tuple(10 ** (-k / 2) for k in range(8, 41))
DEFAULT_TOLERANCE = {"adelie": 1e-7, "scikit-learn": 1e-4, "cvxpy": 1e-5}


@dataclass(frozen=True)
class Peer:
    solve: Solve
    suits: Callable[[Problem], bool]
    tolerances: tuple[float, ...] = (0.0,)  # loosest first; a direct method ignores its one

    def run(self, problem: Problem, tol: float) -> tuple[list[Array], list[Array]]:
        """A path for each training set, and each fold's validation errors."""
        (X, y), lams, a = problem.rows(), problem.lams, problem.l1_ratio
        if problem.folds is None:
            return [self.solve(X, y, lams, a, tol)], []
        paths, errors = [], []
        for train, validation in problem.folds:
            Z, level = np.asfortranarray(X[train]), y[train].mean()
            centre = Z.mean(axis=0)
            Z -= centre
            sd = np.sqrt(np.vecdot(Z.T, Z.T) / len(Z))
            Z /= sd
            paths.append(self.solve(Z, y[train] - level, lams, a, tol))
            if not len(validation):  # a resample: only what was selected counts
                errors.append(paths[-1] != 0)
                continue
            residuals = (paths[-1] / sd) @ (X[validation] - centre).T
            residuals -= y[validation] - level
            errors.append(np.vecdot(residuals, residuals) / len(validation))
        return paths, errors


def _descent(X: Array, y: Array, lams: Array, a: float, tol: float, *, gram: bool) -> Array:
    given = {"precompute": X.T @ X, "Xy": y @ X} if gram else {"precompute": False}
    return linear_model.enet_path(
        X, y, l1_ratio=a, alphas=lams, tol=tol, max_iter=100_000, check_input=False, **given
    )[1].T


def _lars(X: Array, y: Array, lams: Array, a: float, tol: float) -> Array:
    options = {"method": "lasso", "alpha_min": lams[-1], "max_iter": 100_000}
    if len(X) > X.shape[1]:
        knots, _, coefs = linear_model.lars_path_gram(y @ X, X.T @ X, n_samples=len(X), **options)
    else:
        knots, _, coefs = linear_model.lars_path(X, y, **options)
    place = np.interp(-lams, -knots, np.arange(len(knots)))
    before, after = coefs.T[np.floor(place).astype(int)], coefs.T[np.ceil(place).astype(int)]
    return before + (place % 1)[:, None] * (after - before)


def _ridge(X: Array, y: Array, lams: Array, a: float, tol: float, *, solver: str) -> Array:
    """One copy of y per λ lets a single call share its Gram matrix or its SVD."""
    targets = np.tile(y[:, None], len(lams))
    coefs = linear_model.ridge_regression(
        X, targets, len(y) * lams, solver=solver, check_input=False
    )
    return np.atleast_2d(coefs)


def adelie_path(
    X: Array, y: Array, lams: Array, a: float, tol: float, *, gram: bool, **more: Any
) -> Array:
    more |= {"alpha": a, "lmda_path": lams, "tol": tol, "max_iters": 10**8}
    more |= {"early_exit": False, "progress_bar": False}
    if gram:
        return adelie.gaussian_cov((X.T @ X).T / len(y), y @ X / len(y), **more).betas.toarray()
    return adelie.grpnet(X, adelie.glm.gaussian(y), intercept=False, **more).betas.toarray()


PEERS = {
    "adelie": Peer(
        partial(adelie_path, gram=False), lambda p: bool(adelie) and p.l1_ratio > 0, TOLERANCES
    ),
    "adelie, Gram": Peer(
        partial(adelie_path, gram=True),
        lambda p: bool(adelie) and p.l1_ratio > 0 and len(p.X) > p.X.shape[1],
        TOLERANCES,
    ),
    "scikit-learn CD": Peer(partial(_descent, gram=False), lambda p: p.l1_ratio > 0, TOLERANCES),
    "scikit-learn Gram CD": Peer(
        partial(_descent, gram=True),
        lambda p: p.l1_ratio > 0 and len(p.X) > p.X.shape[1],
        TOLERANCES,
    ),
    "scikit-learn LARS": Peer(_lars, lambda p: p.l1_ratio == 1),
    "scikit-learn Cholesky": Peer(partial(_ridge, solver="cholesky"), lambda p: p.l1_ratio == 0),
    "scikit-learn SVD": Peer(partial(_ridge, solver="svd"), lambda p: p.l1_ratio == 0),
}
