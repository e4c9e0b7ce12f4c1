"""Run a solver one update at a time, and judge every iterate."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import regcore as rc
from lessons.coordinate_descent.solvers import FULL_SWEEP_EVERY, subgradient_descent, updates
from lessons.kit.shapes import ellipses
from regcore.arrays import Array
from regcore.prepare.options import Options
from regcore.solvers.textbook.coordinate_descent import CoordinateStep
from regcore.theory.diagnostics import Diagnosis

ROWS, WARM, RUNAWAY, TOL = 40, 1.25, 1000, Options.tol
LEAST_SQUARES = {2: (1, 2), 8: (-1, 2, 0, 0, 1.5, 0, 0, -1)}
MOST_UPDATES = {2: 120, 8: 200}
EARLY, CRAWL_AT, TWINS = 8, 40, 0.999  # the updates and the correlation of the worked examples


@dataclass(frozen=True)
class Settings:
    solver: str = "cyclic"
    correlation: float = 0.8
    columns: int = 2
    s: float = 1.5
    lam: float = 0.2
    a: float = 1
    warm: bool = False
    progress: str = "all"  # what the second plot shows


@dataclass(frozen=True)
class Result:
    """Arrays have one row per iterate, the start first. `steps[k]` leads to iterate k + 1."""

    X: Array
    steps: list[CoordinateStep]  # none for subgradient descent
    coefs: Array
    report: Diagnosis
    best: Array
    minimum: float
    null: float  # the objective at β = 0

    @property
    def change(self) -> Array:
        """The largest move of a coefficient in the last p updates, or the last subgradient step."""
        moves = np.abs(np.diff(self.coefs, axis=0)).max(axis=1)
        span = len(self.best) if self.steps else 1
        return np.append(np.full(span, np.nan), sliding_window_view(moves, span).max(axis=1))

    @property
    def distance(self) -> Array:
        return np.asarray(np.abs(self.coefs - self.best).max(axis=1))

    @property
    def excess(self) -> Array:
        return self.report.objective - self.minimum

    @property
    def gap(self) -> Array:
        """In the objective's units, so that the reader can see it bound the excess."""
        return self.report.gap * self.null

    @property
    def tolerance(self) -> float:
        return TOL * self.null


def sample(settings: Settings) -> tuple[Array, Array]:
    """Centred rows with exactly the chosen s, and r between neighbouring columns."""
    p = settings.columns
    Z = np.random.default_rng(0).normal(size=(ROWS, p + 1))
    Q = np.linalg.qr(Z - Z.mean(axis=0))[0] * ROWS**0.5
    gram = settings.s * settings.correlation ** np.abs(np.arange(p) - np.arange(p)[:, None])
    X = Q[:, :p] @ np.linalg.cholesky(gram).T
    return X, X @ LEAST_SQUARES[p] + Q[:, p]


def run(settings: Settings, most: int | None = None) -> Result:
    """Ends a sweep after the first certificate, once β has run away, or after `most` updates."""
    (X, y), p, lam, a = sample(settings), settings.columns, settings.lam, settings.a
    penalty, most = rc.ElasticNet(a), most or MOST_UPDATES[p]
    previous, best = rc.path(X, y, penalty, [WARM * lam, lam], intercept=False).coefs
    start = previous if settings.warm else np.zeros(p)
    steps: list[CoordinateStep] = []
    if settings.solver == "subgradient":
        iterates = list(islice(subgradient_descent(X, y, lam, a, start), most))
    else:
        for step in islice(updates(settings.solver, X, y, lam, a, start), most):
            steps.append(step)
            if abs(step.new) > RUNAWAY:
                break
        iterates = [step.coef for step in steps]
    coefs = np.array([start, *iterates])
    report = rc.diagnose(X, y, penalty, lam, [*coefs, best, np.zeros(p)], intercept=False)
    certified = np.append(np.flatnonzero(report.optimal[:-2]), len(coefs))
    end = min(certified[0] + p + 1, len(coefs))
    shown = Diagnosis(**{name: values[:end] for name, values in vars(report).items()})
    return Result(X, steps[: end - 1], coefs[:end], shown, best, *report.objective[-2:])


def contours(result: Result, settings: Settings) -> tuple[Array, Array]:
    """Level curves of the whole objective in two columns, by bisection along rays."""
    lam, a, best = settings.lam, settings.a, result.best
    gram = result.X.T @ result.X / ROWS
    levels = (result.null - result.minimum) * 3.0 ** np.arange(1, -9, -1)
    # The penalty is convex, so each contour lies inside the loss's ellipse of the same height.
    rays = np.stack(ellipses(gram, levels, points=181), axis=-1)
    slope = rays @ gram @ (best - LEAST_SQUARES[2])
    penalty, reach = rc.ElasticNet(a), np.zeros(slope.shape)
    base = penalty.values(best[None])
    for halving in range(1, 15):
        trial = reach + 0.5**halving
        points = (best + trial[..., None] * rays).reshape(-1, 2)
        rise = trial * slope + trial**2 * levels[:, None]
        rise += lam * (penalty.values(points) - base).reshape(slope.shape)
        reach = np.where(rise <= levels[:, None], trial, reach)
    offsets = reach[..., None] * rays
    curves = best + offsets[np.abs(offsets).max(axis=(1, 2)) > 0.2]
    return curves[..., 0], curves[..., 1]


def sweeps_needed(settings: Settings, most: int = 1000) -> int:
    first = np.flatnonzero(run(settings, most).report.optimal)[0]
    return -(-int(first) // settings.columns)


@cache
def facts() -> dict[str, float]:
    opening, mild = Settings(), 0.5
    plain, crawl = run(opening), run(Settings(correlation=TWINS))
    step = plain.steps[EARLY - 1]
    return {
        "lam": opening.lam,
        "s": opening.s,
        "pull": step.correlation,
        "left": step.thresholded,
        "new": step.new,
        "early": EARLY,
        "early_gap": plain.gap[EARLY],
        "done": int(plain.report.optimal.argmax()),
        "crawl_at": CRAWL_AT,
        "crawl_step": crawl.change[CRAWL_AT],
        "crawl_left": crawl.distance[CRAWL_AT],
        "most_two": MOST_UPDATES[2],
        "most_eight": MOST_UPDATES[8],
        "tol": TOL,
        "warm": WARM,
        "every": FULL_SWEEP_EVERY,
        "rows": ROWS,
        "mild": mild,
        "strong": opening.correlation,
        "mild_sweeps": sweeps_needed(replace(opening, correlation=mild)),
        "strong_sweeps": sweeps_needed(opening),
    }
