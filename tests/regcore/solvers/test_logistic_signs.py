import numpy as np
import pytest
from scipy.special import expit

import regcore as rc
from regcore.solvers.fast import proximal_newton
from tests.regcore.samples import HARD, ordinary


def classes(X, y):
    y = y > np.median(y)
    return X, y, rc.lam_max(X, y, rc.Lasso(), loss="logistic")


def worst_violation(X, y, path, a, *, intercept=True):
    residuals = y - expit(path.intercepts[:, None] + path.coefs @ X.T)
    lams, centred = path.lams[:, None], X - intercept * X.mean(axis=0)
    pull = residuals @ centred / len(y) - lams * (1 - a) * path.coefs
    signs = np.sign(path.coefs)
    broken = np.where(signs, np.abs(pull - lams * a * signs), np.abs(pull) - lams * a)
    return max((broken / X.std(axis=0)).max(), intercept * np.abs(residuals.mean(axis=1)).max())


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_ordinary_paths_need_no_line_search(a, intercept, monkeypatch):
    monkeypatch.delattr(proximal_newton, "_descend")
    X, y, top = classes(*ordinary(n=300, p=20))
    lams = top * np.geomspace(1, 0.01, 100)
    path = rc.path(X, y, rc.ElasticNet(a), lams, loss="logistic", intercept=intercept)
    assert worst_violation(X, y, path, a, intercept=intercept) < 1e-11


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("make", HARD)
def test_long_paths_on_hard_data(make, a):
    X, y, top = classes(*make(0))
    lams = top * np.geomspace(1, 1e-4, 25)
    path = rc.path(X, y, rc.ElasticNet(a), lams, loss="logistic")
    assert path.converged
    assert worst_violation(X, y, path, a) < 1e-8
    assert rc.path(X, y, rc.ElasticNet(a), lams, loss="logistic", tol=1e-5).converged


def test_separable_classes_far_down_a_path_with_repeats():
    lams = np.geomspace(0.4, 1e-12, 20).repeat(2)
    path = rc.path([[-1], [-1], [1], [1]], [0, 0, 1, 1], rc.Lasso(), lams, loss="logistic")
    assert path.coefs[:, 0] == pytest.approx(np.log(1 / lams - 1))


def test_a_long_path_may_end_at_zero():
    X, y, top = classes(*ordinary(n=200))
    path = rc.path(X, y, rc.Lasso(), top * np.linspace(2, 0, 30), loss="logistic")
    assert not path.coefs[:15].any()
    assert worst_violation(X, y, path, 1) < 1e-10


@pytest.mark.parametrize("a", [0.5, 1])
@pytest.mark.parametrize("strength", [0.3, 2])
def test_categories_with_every_level_kept_need_no_line_search(strength, a, monkeypatch):
    monkeypatch.delattr(proximal_newton, "_descend")
    rng = np.random.default_rng(0)
    X = np.eye(6)[rng.integers(6, size=(1000, 8))].reshape(1000, -1)
    X /= X.std(axis=0)
    y = X[:, :12] @ rng.normal(size=12) * strength > rng.logistic(size=1000)
    assert worst_violation(X, y, rc.path(X, y, rc.ElasticNet(a), loss="logistic"), a) < 1e-11
