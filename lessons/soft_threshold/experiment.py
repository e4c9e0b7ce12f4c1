"""One column, where a threshold solves the lasso, and two, where it need not."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import regcore as rc
from lessons.kit.grids import even_grid
from regcore.arrays import Array

STEP = 0.05  # shared by c and λ, so that |c| = λ can be hit exactly
CS, LAMS, RS = even_grid(-2, 2, STEP), even_grid(0, 1.5, STEP), even_grid(-0.9, 0.9, 0.025)
L1_SHARE = 0.5
WEAK, PRICE, STRONG = 0.8, 1.2, 1.8  # the worked example: two pulls, and the λ between them
LEAST_SQUARES = (1.6, -1.0)
PATTERNS = [[1, 1, -1, -1], [1, -1, 1, -1]]  # centred, standardised and orthogonal
DIGITS = 12  # the grids land on knots, where a solve can leave rounding error in place of zero

# Each method's share of λ, and the share a of that which goes to |β|.
METHODS = {"least_squares": (0, 0), "ridge": (1, 0), "elastic_net": (1, L1_SHARE), "lasso": (1, 1)}


@dataclass(frozen=True)
class Settings:
    view: str = "one"
    s: float = 1
    compare: str = "all"  # the method drawn beside the lasso


def minimiser(c: ArrayLike, s: float, lam: ArrayLike, a: float = 1) -> Array:
    """The β that minimises sβ²/2 − cβ + λ(a|β| + (1 − a)β²/2)."""
    return rc.soft_threshold(c, np.multiply(lam, a)) / (s + np.multiply(lam, 1 - a))


def estimate(method: str, c: ArrayLike, s: float, lam: ArrayLike) -> Array:
    used, a = METHODS[method]
    return minimiser(c, s, np.multiply(lam, used), a)


@dataclass(frozen=True)
class OneColumn:
    """Each array has a row per c and a column per λ."""

    s: float
    coefs: dict[str, Array]  # by method
    lowest: Array  # the lasso's objective at its minimum
    left: Array  # the objective's slope just left of zero
    right: Array


def one_column(s: float) -> OneColumn:
    c = CS[:, None]
    coefs = {method: estimate(method, c, s, LAMS) for method in METHODS}
    beta = coefs["lasso"]
    lowest = s * beta**2 / 2 - c * beta + LAMS * np.abs(beta)
    return OneColumn(s, coefs, lowest, -c - LAMS, -c + LAMS)


@dataclass(frozen=True)
class TwoColumns:
    """Each array has a row per r and a column per λ; coefficients add an axis of two."""

    grams: Array  # XᵀX/n for each r
    lasso: Array
    once: Array  # least squares, thresholded once
    lasso_objective: Array
    once_objective: Array
    start_objective: Array  # the lasso's objective at least squares

    @property
    def miss(self) -> Array:
        return np.asarray(np.linalg.norm(self.once - self.lasso, axis=-1))


def correlated_rows(r: float) -> tuple[Array, Array]:
    """Standardised columns of correlation exactly r, with the same least squares at every r."""
    u, v = np.array(PATTERNS)
    X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])
    return X, X @ LEAST_SQUARES


def two_columns() -> TwoColumns:
    X, y = (np.array(part) for part in zip(*map(correlated_rows, RS), strict=True))
    paths = [rc.path(*rows, rc.Lasso(), LAMS).coefs for rows in zip(X, y, strict=True)]
    lasso = np.round(paths, DIGITS)
    once = np.round(rc.soft_threshold(LEAST_SQUARES, LAMS[:, None]), DIGITS)

    def objective(coefs: Array) -> Array:
        loss = np.mean((y[:, None] - coefs @ X.transpose(0, 2, 1)) ** 2, axis=-1) / 2
        return np.asarray(np.round(loss + LAMS * rc.Lasso().values(coefs), DIGITS))

    grams = X.transpose(0, 2, 1) @ X / X.shape[1]
    objectives = map(objective, (lasso, once, np.array([LEAST_SQUARES])))
    return TwoColumns(grams, lasso, np.broadcast_to(once, lasso.shape), *objectives)


@cache
def facts() -> dict[str, float]:
    r, lam = 0.8, 0.4
    lasso = rc.fit(*correlated_rows(r), rc.Lasso(), lam).coef
    once = rc.soft_threshold(LEAST_SQUARES, lam)
    pairs = {"ls": np.array(LEAST_SQUARES), "once": once, "lasso": lasso}
    named = {f"{name}{j + 1}": float(pair[j]) for name, pair in pairs.items() for j in range(2)}
    example = {"weak": WEAK, "price": PRICE, "strong": STRONG}
    example |= {"left": -WEAK - PRICE, "right": -WEAK + PRICE}
    example |= {
        name: float(minimiser(STRONG, s, PRICE)) for name, s in (("kept", 1), ("halved", 2))
    }
    return named | example | {"r": r, "lam": lam, "a": L1_SHARE}
