"""The formulas and the worked numbers, each against a computation of its own."""

from itertools import islice

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import approx_fprime

import regcore as rc
from lessons.proximal import LESSON
from lessons.proximal import experiment as ex
from tests.lessons.proofs import proves

X = np.sqrt(2) * np.linalg.cholesky(ex.GRAM).T
Y = X @ ex.LEAST_SQUARES


def loss(beta):
    return np.mean((Y - X @ beta) ** 2) / 2


@proves(
    r"v = \beta + \eta\, X^\top (y - X\beta)/n",
    "Our first move, the arrow, goes the opposite way: downhill.",
)
def test_the_first_move_goes_against_the_gradient():
    run = ex.moves("lasso")
    for beta, v in zip(run.origin, run.moved, strict=True):
        assert v == pytest.approx(beta + ex.MOVES_STEP * X.T @ (Y - X @ beta) / len(Y))
        assert v == pytest.approx(beta - ex.MOVES_STEP * approx_fprime(beta, loss), abs=1e-6)
        assert loss(v) < loss(beta)


@proves(
    r"\operatorname{prox}_{\kappa P}(v) = \arg\min_\beta\ "
    r"\tfrac12\|\beta - v\|^2 + \kappa P(\beta)"
)
@pytest.mark.parametrize("name", ex.PENALTIES)
def test_the_prox_is_the_best_compromise(name):
    v, kappa = np.array(ex.POINT), 0.6
    beta = cp.Variable(len(v), nonneg=name == "non_negative")
    penalty = {
        "ridge": cp.sum_squares(beta) / 2,
        "group": np.sqrt(3) * sum(cp.norm(beta[j : j + 3]) for j in (0, 3, 6)),
        "fused": cp.norm1(cp.diff(beta)),
    }.get(name, cp.norm1(beta))
    cp.Problem(cp.Minimize(cp.sum_squares(beta - v) / 2 + kappa * penalty)).solve()
    assert ex.penalty_of(name, len(v)).prox(v, kappa) == pytest.approx(beta.value, abs=1e-3)


@proves(
    "moves each coefficient towards zero by the same amount, stopping if it gets there",
    "From iteration {{zero_from}} on, the prox leaves the second coefficient at exactly zero.",
    "from {{best:.2f}} to {{lifted:.2f}}, and the prox takes {{cut:.2f}} off again",
    "less than {{cut:.2f}}, so the prox returns it to exactly zero",
    "which sets both coefficients to zero",
)
def test_the_worked_example():
    run, facts = ex.moves("lasso"), LESSON.facts()
    assert run.coef == pytest.approx(np.maximum(run.moved - facts["cut"], 0))
    zeros = np.flatnonzero(run.coef[:, 1] == 0) + 1
    assert zeros.tolist() == list(range(facts["zero_from"], ex.MOVES + 1))
    assert facts["best"] == pytest.approx(X[:, 0] @ Y / 2 - facts["lam"])
    assert facts["lifted"] - facts["cut"] == pytest.approx(facts["best"])
    assert 0 < facts["nudged"] < facts["cut"]
    assert np.abs(X.T @ Y / 2).max() < facts["wrong_lam"]


@proves(r"a gradient step multiplies the distance to the bottom by $1 - \eta L$")
@pytest.mark.parametrize(("multiple", "factor"), [(1, 0), (2.1, -1.1)])
def test_a_step_along_the_sharpest_curve(multiple, factor):
    curvatures, directions = np.linalg.eigh(ex.GRAM)
    start, step = ex.LEAST_SQUARES + directions[:, -1], multiple / curvatures[-1]
    state = next(rc.proximal_gradient(X, Y, rc.Lasso(), 0.1, step=step, start=start))
    assert state.moved - ex.LEAST_SQUARES == pytest.approx(factor * directions[:, -1])


@proves("It needs only {{catch_up}} iterations to get as low as ISTA does in {{iterations}}.")
def test_momentum_catches_up_early():
    (ista, fista), k = ex.race(0.01, 0, np.ones(1)).objective[0], LESSON.facts()["catch_up"]
    assert fista[k] <= ista[ex.ITERATIONS] < fista[:k].min()
    assert k < ex.ITERATIONS / 4


@proves("falls as $1/k^2$, against $1/k$ for ISTA")
@pytest.mark.parametrize("seed", range(5))
def test_the_bounds_of_beck_and_teboulle(seed):
    rng, lasso, k = np.random.default_rng(seed), rc.Lasso(), np.arange(1, 301)
    rows = rng.normal(size=(60, 1)) + 0.1 * rng.normal(size=(60, 8))
    y = rows @ rng.normal(size=8)
    best = rc.fit(rows, y, lasso, 1e-3, intercept=False).coef
    scale = rc.lipschitz(rows) * best @ best
    for fast, bound in (False, scale / (2 * k)), (True, 2 * scale / (k + 1) ** 2):
        solver = rc.proximal_gradient(rows, y, lasso, 1e-3, accelerate=fast)
        coefs = np.vstack([*(state.coef for state in islice(solver, len(k))), best])
        objective = rc.diagnose(rows, y, lasso, 1e-3, coefs, intercept=False).objective
        assert (objective[:-1] - objective[-1] <= bound).all()
