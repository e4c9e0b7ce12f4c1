"""One contract for every penalty, and every loss with every penalty, against cvxpy."""

from typing import NamedTuple

import cvxpy as cp
import numpy as np
import pytest

import regcore as rc
from tests.regcore.samples import HARD, ordinary

GROUPS = np.array(["b", "a", "c", "a", "b", "a"])


class LargestCoefficient(rc.Penalty):
    """A user's own, with nothing but a value and a prox: max |b_j|."""

    def value(self, coef):
        return float(np.abs(coef).max())

    def prox(self, point, step):
        sizes = np.sort(np.abs(point))[::-1]
        cap = max(((np.cumsum(sizes) - step) / np.arange(1, len(sizes) + 1)).max(), 0)
        return np.clip(point, -cap, cap)


class Case(NamedTuple):
    penalty: rc.Penalty
    formula: object
    constraint: object = lambda b: []


def grouped(weights):
    return lambda b: sum(w * cp.norm(b[g == GROUPS]) for g, w in zip("abc", weights, strict=True))


CASES = {
    "ridge": Case(rc.Ridge(), lambda b: cp.sum_squares(b) / 2),
    "lasso": Case(rc.Lasso(), cp.norm1),
    "elastic net": Case(rc.ElasticNet(0.3), lambda b: 0.3 * cp.norm1(b) + 0.35 * cp.sum_squares(b)),
    "group": Case(rc.GroupLasso(GROUPS), grouped(np.sqrt([3, 2, 1]))),
    "group, one free": Case(rc.GroupLasso(GROUPS, [2, 0, 0.5]), grouped([2, 0, 0.5])),
    "fused": Case(rc.FusedLasso(), cp.tv),
    "sparse fused": Case(rc.FusedLasso(0.4), lambda b: 0.4 * cp.norm1(b) + 0.6 * cp.tv(b)),
    "non-negative": Case(rc.NonNegativeLasso(), cp.sum, lambda b: [b >= 0]),
    "own": Case(LargestCoefficient(), cp.norm_inf),
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


def minimum(case, loss, lam):
    b = cp.Variable(6)
    problem = cp.Problem(cp.Minimize(loss(b) + lam * case.formula(b)), case.constraint(b))
    return problem.solve(solver="CLARABEL", tol_gap_abs=1e-9, tol_gap_rel=1e-9, tol_feas=1e-9)


def sample(loss):
    X, y = ordinary(1, n=80)
    return X, y if loss == "squared" else y + 2 * np.random.default_rng(0).normal(size=80) > 4


@pytest.mark.parametrize("step", [0, 0.3, 1.5, 40])
def test_the_prox_minimises_its_definition(case, step):
    point = np.random.default_rng(int(10 * step)).normal(0.3, 2, 6)
    before, answer = point.copy(), case.penalty.prox(point, step)
    reached = ((answer - point) ** 2).sum() / 2 + step * case.penalty.value(answer)
    assert reached == pytest.approx(
        minimum(case, lambda b: cp.sum_squares(b - point) / 2, step), abs=1e-7
    )
    assert case.penalty.values(np.array([answer])) == pytest.approx([case.penalty.value(answer)])
    assert (point == before).all()


def test_the_derivative_of_the_prox_agrees_with_differences(case):
    rng = np.random.default_rng(0)
    for point in rng.normal(0, 2, (20, 6)):
        given = point, 0.8, rng.normal(size=(3, 6))
        assert case.penalty.prox_derivative(*given) == pytest.approx(
            rc.Penalty.prox_derivative(case.penalty, *given), abs=1e-5
        )


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_lam_max_is_where_the_penalty_reaches_zero(case, loss, intercept):
    (X, y), options = sample(loss), {"loss": loss, "intercept": intercept}
    top = rc.lam_max(X, y, case.penalty, **options)
    if top is None:
        assert isinstance(case.penalty, rc.Ridge | LargestCoefficient)
        return
    at, below = rc.path(X, y, case.penalty, [top, 0.999 * top], **options).coefs
    assert case.penalty.value(at) < 1e-12 < 1e-6 < case.penalty.value(below)
    assert rc.path(X, y, case.penalty, **options).lams[0] == top


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_every_loss_and_solver_agrees_with_cvxpy(case, loss):
    (X, y), lams, b0 = sample(loss), [0.02, 0, 0.2], cp.Variable()

    def mean_loss(scores):
        if loss == "squared":
            return cp.sum_squares(y - scores) / (2 * len(y))
        return cp.sum(cp.logistic(scores) - cp.multiply(y, scores)) / len(y)

    path = rc.path(X, y, case.penalty, lams, loss=loss)
    for fit in path:
        reached = mean_loss(cp.Constant(fit.scores(X))).value + fit.lam * case.penalty.value(
            fit.coef
        )
        assert reached == pytest.approx(
            minimum(case, lambda b: mean_loss(b0 + X @ b), fit.lam), abs=1e-7
        )
        assert fit.converged
        assert fit.certificate.value <= 1e-9
    assert path.coefs[0].any()
    for solver in ("fista", "admm"):
        textbook = rc.fit(X, y, case.penalty, 0.2, loss=loss, solver=solver)
        assert textbook.coef == pytest.approx(path.coefs[2], abs=1e-7)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_cross_validation_equals_fits_by_hand(case, loss):
    (X, y), folds = sample(loss), rc.k_folds(80, 3)
    cv = rc.cross_validate(X, y, case.penalty, folds, [0.05], loss=loss, standardize=True)
    for (train, held), (error,) in zip(folds, cv.fold_errors, strict=True):
        fit = rc.fit(X[train], y[train], case.penalty, 0.05, loss=loss, standardize=True)
        if loss == "squared":
            assert error == pytest.approx(np.mean((y[held] - fit.predict(X[held])) ** 2))
        else:
            chance = fit.predict_proba(X[held])
            assert error == pytest.approx(-np.log(np.where(y[held], chance, 1 - chance)).mean())


@pytest.mark.parametrize("make", HARD)
def test_hard_cases_are_certified_and_no_nudge_improves_them(make):
    (X, y), rng = make(0), np.random.default_rng(0)
    pairs = np.arange(X.shape[1]) // 2
    for penalty in (
        rc.GroupLasso(pairs),
        rc.FusedLasso(),
        rc.FusedLasso(0.5),
        rc.NonNegativeLasso(),
    ):
        for fit in rc.path(
            X, y, penalty, (rc.lam_max(X, y, penalty) or 1) * np.array([0.3, 0.003])
        ):
            nudges = 1e-4 * y.std() / X.std(axis=0) * rng.normal(size=(40, len(pairs)))
            coefs = fit.coef + np.vstack([0 * fit.coef, nudges * (rng.random(nudges.shape) < 0.2)])
            objective = (y - coefs @ X.T).var(axis=1) / 2 + fit.lam * penalty.values(coefs)
            assert fit.converged
            assert objective[0] <= objective.min() * (1 + 1e-9)


def test_without_a_lam_max_the_grid_is_required():
    with pytest.raises(ValueError, match="lams is required"):
        rc.path(*ordinary(), LargestCoefficient())


def test_a_prox_of_the_wrong_shape_is_named():
    class Broken(LargestCoefficient):
        def prox(self, point, step):
            return point[1:]

    with pytest.raises(ValueError, match=r"Broken\.prox must return"):
        rc.fit(*ordinary(), Broken(), 1)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_a_looser_tol_stays_within_it_and_keeps_lam_max(case, loss):
    (X, y), top = sample(loss), rc.lam_max(*sample(loss), case.penalty, loss=loss)
    lams = (top or 1) * np.geomspace(1, 1e-3, 40)
    loose, exact = (rc.path(X, y, case.penalty, lams, loss=loss, tol=tol) for tol in (1e-6, 1e-9))
    assert loose.converged
    assert loose.coefs == pytest.approx(exact.coefs, abs=0.02)
    assert top is None or case.penalty.value(loose.coefs[0]) < 1e-12
