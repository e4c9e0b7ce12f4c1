"""Two coefficients, so that the loss, the penalty and their meeting point can all be drawn."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array

REACH = 3
BS, LAMS = even_grid(-REACH, REACH, 0.25), np.append(0, log_grid(0.002, 10))
BUDGETS = even_grid(0.5, 4, 0.25)
L1_SHARES = {"lasso": 1.0, "elastic_net": 0.5, "ridge": 0.0}
STARTS = {"uneven": (2.75, -1.0), "even": (2.5, 2.0)}
EDGE_START = (2.25, 2.0)
PATTERNS = [[1, 1, -1, -1], [1, -1, 1, -1]]  # centred, standardised and orthogonal
DIGITS = 12  # the grids land on knots, where a solve can leave rounding error in place of zero


@dataclass(frozen=True)
class Settings:
    view: str = "point"
    penalty: str = "lasso"
    start: str = "uneven"
    strength: float = 1
    correlation: float = 0.5

    @property
    def a(self) -> float:
        return L1_SHARES[self.penalty]

    @property
    def gram(self) -> Array:
        return np.array([[1, self.correlation], [self.correlation, 1]], dtype=float)


@dataclass(frozen=True)
class Fits:
    """The leading axes are the frames. Points add an axis of two."""

    b: Array  # least squares, β̂
    beta: Array
    budget: Array  # B = P(β)
    loss: Array  # above that of least squares
    pull: Array  # each column's xᵀ(y − Xβ)/n

    @classmethod
    def of(cls, settings: Settings, b: Array, beta: Array) -> "Fits":
        beta = np.round(beta, DIGITS)
        pull = np.round((b - beta) @ settings.gram, DIGITS - 2)
        loss = np.sum((b - beta) * pull, axis=-1) / 2
        return cls(b, beta, rc.ElasticNet(settings.a).values(beta), loss, pull)


def columns(r: float) -> Array:
    """Standardised columns of correlation exactly r. With y = Xb, least squares is b."""
    u, v = np.array(PATTERNS)
    return np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])


def over_points(settings: Settings) -> Fits:
    X, penalty = columns(settings.correlation), rc.ElasticNet(settings.a)
    b = np.stack(np.meshgrid(BS, BS, indexing="ij"), axis=-1)
    beta = np.empty_like(b)
    # Swapping or negating b does the same to β, so a quarter of the solves is enough.
    for i, j in np.argwhere(b[..., 0] >= np.abs(b[..., 1])):
        coef = rc.fit(X, X @ b[i, j], penalty, settings.strength).coef
        beta[i, j], beta[j, i] = coef, coef[::-1]
        beta[-1 - i, -1 - j], beta[-1 - j, -1 - i] = -coef, -coef[::-1]
    return Fits.of(settings, b, beta)


def over_lams(settings: Settings) -> Fits:
    X, b = columns(settings.correlation), np.array(STARTS[settings.start])
    return Fits.of(settings, b, rc.path(X, X @ b, rc.ElasticNet(settings.a), LAMS).coefs)


def over_budgets(settings: Settings) -> Fits:
    """With no λ at all: walk round each ball's rim, and keep the point of least loss."""
    b = np.array(STARTS[settings.start])
    rim = ball(BUDGETS, settings.a, np.linspace(0, 2 * np.pi, 14_400, endpoint=False))
    losses = np.sum((rim - b) @ settings.gram * (rim - b), axis=-1)
    beta = rim[np.arange(len(BUDGETS)), losses.argmin(axis=1)]
    beta[rc.ElasticNet(settings.a).value(b) <= BUDGETS] = b
    return Fits.of(settings, b, beta)


def _directions(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def ball(budget: ArrayLike, a: float, angles: Array) -> Array:
    """The points at these angles where P(β) equals the budget."""
    size, d = np.asarray(budget)[..., None], _directions(angles)
    slope = a * np.abs(d).sum(axis=-1)
    radius = size / slope if a == 1 else (np.sqrt(slope**2 + 2 * (1 - a) * size) - slope) / (1 - a)
    return np.asarray(radius[..., None] * d)


def touching_contour(fits: Fits, gram: Array, points: int) -> Array:
    """The loss contour through β. It starts at β, so even a coarse outline passes through it."""
    root = np.linalg.cholesky(gram)
    turns = np.exp(1j * np.linspace(0, 2 * np.pi, points))
    circle = ((fits.beta - fits.b) @ root @ [1, 1j])[..., None] * turns
    offsets = np.stack([circle.real, circle.imag], axis=-1) @ np.linalg.inv(root)
    return np.asarray(fits.b[..., None, :] + offsets)


def penalised_contour(settings: Settings, fits: Fits, rise: float, rays: int = 60) -> Array:
    """For each λ, the outline on which loss + λP stands `rise` above its minimum.

    The objective is the largest of four quadratics, one per pair of signs, so a ray from the
    minimum leaves the contour at the nearest of four roots.
    """
    l1, l2, beta = LAMS[:, None] * settings.a, LAMS[:, None] * (1 - settings.a), fits.beta
    # The contour bends where it crosses an axis, so more rays aim at those crossings.
    level = (fits.loss + LAMS * fits.budget + rise - fits.b @ settings.gram @ fits.b / 2)[:, None]
    aimed = [np.broadcast_to(np.linspace(-np.pi, np.pi, rays + 1), (len(LAMS), rays + 1))]
    for side, axis in product((1, -1), np.eye(2)):
        pull = side * axis @ settings.gram @ fits.b - l1
        half = np.sqrt(np.maximum(pull**2 + 2 * (1 + l2) * level, 0))
        for root in (pull - half, pull + half):
            towards = side * axis * root / (1 + l2) - beta
            aimed.append(np.arctan2(towards[:, 1:], towards[:, :1]))
    d = _directions(np.sort(np.hstack(aimed)))
    curve, radii = np.sum(d @ settings.gram * d, axis=-1) + l2, []
    for signs in product((1, -1), repeat=2):
        slope = np.einsum("lrj,lj->lr", d, l2 * beta - fits.pull + l1 * signs)
        room = rise + l1 * np.sum(np.abs(beta) - beta * signs, axis=-1, keepdims=True)
        radii.append((np.sqrt(slope**2 + 2 * curve * room) - slope) / curve)
    return np.asarray(beta[:, None] + np.min(radii, axis=0)[..., None] * d)


def zero_regions(settings: Settings) -> tuple[Array, Array]:
    """Outlines of the b that end at β₂ = 0 (swap the coordinates for β₁), and at β = 0.

    The optimality condition, read backwards: b = β + λG⁻¹g for a subgradient g of P at β.
    """
    a, lam, far = settings.a, settings.strength, 10 * REACH
    beta = np.outer([far, far, 0, 0, -far, -far, 0, 0], [1, 0])
    signs = np.array([[1, -1], [1, 1], [1, 1], [-1, 1], [-1, 1], [-1, -1], [-1, -1], [1, -1]])
    band = beta + lam * (a * signs + (1 - a) * beta) @ np.linalg.inv(settings.gram)
    return band, band[beta[:, 0] == 0]
