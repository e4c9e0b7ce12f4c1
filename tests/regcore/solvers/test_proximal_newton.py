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
    monkeypatch.delattr(proximal_newton, "_alone")
    X, y, top = classes(*ordinary(n=300, p=20))
    lams = top * np.geomspace(1, 0.01, 100)
    path = rc.path(X, y, rc.ElasticNet(a), lams, loss="logistic", intercept=intercept)
    assert worst_violation(X, y, path, a, intercept=intercept) < 2e-10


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
    monkeypatch.delattr(proximal_newton, "_alone")
    rng = np.random.default_rng(0)
    X = np.eye(6)[rng.integers(6, size=(1000, 8))].reshape(1000, -1)
    X /= X.std(axis=0)
    y = X[:, :12] @ rng.normal(size=12) * strength > rng.logistic(size=1000)
    assert worst_violation(X, y, rc.path(X, y, rc.ElasticNet(a), loss="logistic"), a) < 2e-10


@pytest.mark.parametrize("noise", [1, 0.01])
def test_tall_data_start_from_a_sample_and_end_exact(noise, monkeypatch):
    monkeypatch.delattr(proximal_newton, "_alone")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(8000, 3))
    y = X[:, 0] - X[:, 1] > noise * rng.logistic(size=8000)
    path = rc.path(X, y, rc.Lasso(), np.geomspace(0.3, 1e-5, 30), loss="logistic")
    assert path.converged
    assert worst_violation(X, y, path, 1) < 2e-10


@pytest.mark.parametrize("make", [ordinary, *HARD])
@pytest.mark.parametrize("kind", ["group", "fused", "factors"])
def test_a_long_path_agrees_with_single_fits_for_any_penalty(kind, make):
    X, y, _ = classes(*make(0))
    columns, keywords = np.arange(X.shape[1]), {"loss": "logistic", "standardize": True}
    penalty = {"group": rc.GroupLasso(columns // 2), "fused": rc.FusedLasso()}.get(kind, rc.Lasso())
    if kind == "factors":
        keywords["penalty_factor"] = 0.5 + columns % 3
    y = y ^ (np.arange(len(y)) % 4 == 0)  # so that no free direction separates the classes
    path = rc.path(X, y, penalty, np.geomspace(0.3, 0.01, 11), **keywords)
    single = rc.fit(X, y, penalty, path.lams[7], **keywords)
    assert path.converged
    assert path[7].scores(X) == pytest.approx(single.scores(X), abs=1e-6)


def test_wide_data_with_factors_meet_their_conditions():
    X, y, _ = classes(*ordinary(n=60, p=300))
    factors = np.append(0, np.linspace(0.2, 3, 299))
    fit = rc.fit(X, y, rc.Lasso(), 0.03, loss="logistic", penalty_factor=factors)
    pull = (y - fit.predict_proba(X)) @ X / 60
    used = fit.coef != 0
    assert pull[used] == pytest.approx((0.03 * factors * np.sign(fit.coef))[used], abs=1e-9)
    assert (np.abs(pull) <= 0.03 * factors + 1e-9).all()


def test_fits_whose_shared_steps_fail_go_on_alone(monkeypatch):
    X, y, top = classes(*ordinary(n=200))
    goals = proximal_newton._goals
    monkeypatch.setattr(proximal_newton, "_goals", lambda *given: goals(*given) * np.nan)
    path = rc.path(X, y, rc.Lasso(), top * np.geomspace(1, 0.01, 20), loss="logistic")
    assert path.converged
    assert worst_violation(X, y, path, 1) < 2e-10
