"""Newton on an active set, judged alone: here it may not ask for a repair."""

import numpy as np
import pytest

import regcore as rc
from regcore.losses.squared import Quadratic
from regcore.solvers.fast import active_set, choice, linear
from tests.regcore.oracles import assert_optimal, kkt_violation
from tests.regcore.samples import HARD, ordinary


@pytest.fixture
def by_conjugate_gradients(monkeypatch):
    monkeypatch.setattr(active_set, "LONG_SOLVE", 0)


@pytest.mark.parametrize("shape", [(80, 30), (400, 300), (40, 400)])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-25, 1e-25), (1e25, 1e25)])
@pytest.mark.usefixtures("by_conjugate_gradients")
def test_single_precision_steps_reach_double_precision(shape, x_unit, y_unit, monkeypatch):
    monkeypatch.delattr(active_set, "sure_fit")
    monkeypatch.delattr(choice, "repair")
    X, y = ordinary(0, *shape, r=0.2)
    X, y = X * x_unit, y * y_unit
    lams = rc.lam_max(X, y, rc.ElasticNet(0.5)) * np.geomspace(1, 0.01, 40)
    assert_optimal(X, y, list(rc.path(X, y, rc.ElasticNet(0.5), lams))[::6], 0.5, tol=1e-12)


@pytest.mark.parametrize("a", [0.1, 0.99])
@pytest.mark.parametrize("make", HARD)
@pytest.mark.usefixtures("by_conjugate_gradients")
def test_conjugate_gradients_on_hard_columns(make, a):
    X, y = make(1)
    lams = rc.lam_max(X, y, rc.ElasticNet(a)) * np.geomspace(1, 1e-4, 30)
    assert_optimal(X, y, rc.path(X, y, rc.ElasticNet(a), lams), a)


@pytest.mark.usefixtures("by_conjugate_gradients")
def test_what_conjugate_gradients_leave_is_solved_directly(monkeypatch):
    monkeypatch.setattr(linear, "CG_STEPS", 0)
    monkeypatch.delattr(active_set, "sure_fit")
    X, y = ordinary(p=20)
    cv = rc.cross_validate(X, y, rc.ElasticNet(0.5), folds := rc.k_folds(len(y), 3))
    for (rows, _), path in zip(folds, cv.fold_paths, strict=True):
        assert_optimal(X[rows], y[rows], path, 0.5)


@pytest.mark.parametrize("seed", range(10))
def test_any_grid_is_solved_exactly_however_loose_tol_is(seed):
    rng = np.random.default_rng(seed)
    X, y = ordinary(seed, n=rng.integers(10, 80), p=rng.integers(3, 60))
    a, lams = rng.uniform(), rng.choice(np.geomspace(10, 0.01, 25), 40)  # shuffled, with repeats
    for fit in rc.path(X, y, rc.ElasticNet(a), lams, tol=1e-2):
        assert kkt_violation(X, y, fit.coef, fit.lam, a) < 1e-11


@pytest.mark.parametrize("seed", range(5))
def test_wrong_signs_on_full_one_hot_columns_do_not_cycle(seed, monkeypatch):
    monkeypatch.delattr(active_set, "sure_fit")
    rng = np.random.default_rng(seed)
    X = np.eye(6)[rng.integers(0, 6, size=(300, 4))].reshape(300, -1)
    y = X @ rng.normal(size=24) + rng.normal(size=300)
    problem = Quadratic.from_rows((X - X.mean(axis=0)) / 300**0.5, (y - y.mean()) / 300**0.5)
    start = rng.normal(size=(1, 24))
    coef = active_set.active_set_path(problem, rc.Lasso(), np.array([0.003]), start, 100)
    assert kkt_violation(X, y, coef.ravel(), 0.003, 1) < 1e-11
