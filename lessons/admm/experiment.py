"""One lasso problem, solved by ADMM at many ρ, and again with its rows split over workers."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

import regcore as rc
from lessons.kit.grids import log_grid
from regcore.arrays import Array, Indices
from regcore.data import linear_sample, standardized

ROWS, TRUTH, CORRELATION = 2000, (1.5, 0, -1, 0, 0, 0.8, 0, 0), 0.5
COLUMNS = len(TRUTH)
TOL, LOOSE = 1e-6, 0.01  # the solver's relative tolerance; the hand-made rules' absolute one
SHOWN_ROUNDS, STORY_ROUNDS, STORY_WORKERS = 20, 10, 4
RHOS = np.array([0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 20])
SUMMED_LAMS = log_grid(0.01, 4000, 10)
WORKERS = np.arange(2, 9)


@dataclass(frozen=True)
class Settings:
    view: str = "steps"
    start: float = 1  # the first ρ
    lam: float = 0.2
    seed: int = 0


@dataclass(frozen=True)
class Trace:
    """The first axis counts rounds."""

    xs: Array
    z: Array
    u: Array
    rho: Array
    primal: Array
    dual: Array
    factorisations: Indices

    def __len__(self) -> int:
        return len(self.z)


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    lam: float
    answer: Array  # the certified fit on one machine

    def trace(
        self,
        rho: float = 1,
        *,
        adapt: bool = False,
        blocks: int = 1,
        rounds: int | None = None,
        tol: float = TOL,
    ) -> Trace:
        """Until the solver stops, or for at most so many rounds."""
        solver = rc.admm(
            self.X, self.y, rc.Lasso(), self.lam, rho=rho, adapt=adapt, blocks=blocks, tol=tol
        )
        steps = list(islice(solver, rounds))
        names = Trace.__dataclass_fields__
        return Trace(*(np.array([getattr(step, name) for step in steps]) for name in names))

    def error(self, coefs: Array) -> Array:
        """The largest difference from the answer, for each row of coefficients."""
        return np.abs(coefs - self.answer).max(axis=-1)

    def merged(self, workers: int) -> Array:
        blocks = zip(np.array_split(self.X, workers), np.array_split(self.y, workers), strict=True)
        parts = [rc.block_moments(*block) for block in blocks]
        return rc.path_from_moments(parts, rc.Lasso(), [self.lam])[0].coef

    def summed(self) -> Array:
        """What minimises SSE/2 + λ′‖β‖₁, for each λ′."""
        return rc.path(self.X, self.y, rc.Lasso(), SUMMED_LAMS / ROWS).coefs


def problem(settings: Settings) -> Problem:
    sample = linear_sample(ROWS, TRUTH, correlation=CORRELATION, seed=settings.seed)
    X, y = standardized(sample.X), sample.y - sample.y.mean()
    return Problem(X, y, settings.lam, rc.fit(X, y, rc.Lasso(), settings.lam).coef)


def by_update(trace: Trace) -> tuple[Array, Array, Array]:
    """x, z and u after each single update. All start from zero."""

    def held(values: Array, place: int) -> Array:
        waiting = np.zeros((place, COLUMNS))
        return np.vstack([waiting, np.repeat(values, 3, axis=0)])[: 3 * len(trace)]

    return held(trace.xs[:, 0], 0), held(trace.z, 1), held(trace.u, 2)


def stops(trace: Trace) -> tuple[int, int]:
    """The first round with a small primal residual, and the first with both residuals small."""
    agreed = trace.primal <= LOOSE
    both = agreed & (trace.dual <= LOOSE)
    return int(np.flatnonzero(agreed)[0]) + 1, int(np.flatnonzero(both)[0]) + 1


def sent_as_rows(n: int, p: int) -> int:
    return n * (p + 1)


def sent_as_moments(workers: Indices, p: int) -> Indices:
    """A count, and the means and cross-products of [X y]."""
    return workers * (1 + (p + 1) + (p + 1) ** 2)


def sent_by_consensus(workers: Indices, rounds: Indices, p: int) -> Indices:
    """Each round, one vector to each worker and one back."""
    return np.multiply.outer(rounds, 2 * p * workers)


def _rounded_up(error: Array) -> float:
    """To three places, so that "within" stays true."""
    return float(np.ceil(1000 * error) / 1000)


@cache
def facts() -> dict[str, float]:
    lasso, workers = problem(Settings()), np.array(STORY_WORKERS)
    moderate, tight = lasso.trace(1), lasso.trace(10)
    shared = lasso.trace(blocks=STORY_WORKERS, rounds=STORY_ROUNDS)
    early, kept = stops(tight)[0], int(np.count_nonzero(moderate.z[0]))
    return {
        "n": ROWS,
        "p": COLUMNS,
        "lam": lasso.lam,
        "summed": ROWS * lasso.lam,
        "x": moderate.xs[0, 0, 0],
        "z": moderate.z[0, 0],
        "kept": kept,
        "zeros": COLUMNS - kept,
        "rounds": STORY_ROUNDS,
        "updates": 3 * STORY_ROUNDS,
        "close": _rounded_up(lasso.error(moderate.z[STORY_ROUNDS - 1])),
        "moderate": len(moderate),
        "strong": len(lasso.trace(20)),
        "shared": _rounded_up(lasso.error(shared.z[-1])),
        "sent": int(sent_by_consensus(workers, np.array(STORY_ROUNDS), COLUMNS)),
        "each": int(sent_as_moments(np.array(1), COLUMNS)),
        "in_rows": sent_as_rows(ROWS, COLUMNS),
        "rho": tight.rho[0],
        "early": early,
        "error": float(lasso.error(tight.z[early - 1])),
    }
