from itertools import product

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import linear_model
from statsmodels.regression.linear_model import OLS

import regcore as rc
from regcore.data import load, standardized
from tests.regcore.oracles import r_output
from tests.regcore.samples import ordinary

X, Y = ordinary()
N, LAM, TIGHT = len(Y), 0.3, {"tol": 1e-14, "max_iter": 100_000}
DIABETES, R = load("diabetes"), r_output()


def ours(lam, a, X=X, y=Y, **options):
    fit = rc.fit(X, y, rc.ElasticNet(a), lam, **options)
    return np.r_[fit.intercept, fit.coef]


@pytest.mark.parametrize(("name", "a"), [("Ridge", 0), ("Lasso", 1), ("ElasticNet", 0.4)])
def test_scikit_learn(name, a):
    setting = rc.convert(LAM, a, target=f"sklearn.{name}", n=N)
    mix = {"l1_ratio": setting.l1_ratio} if name == "ElasticNet" else {}
    model = getattr(linear_model, name)(alpha=setting.value, **mix, **TIGHT).fit(X, Y)
    assert_allclose(np.r_[model.intercept_, model.coef_], ours(LAM, a), rtol=0, atol=1e-9)


@pytest.mark.parametrize("a", [0, 0.4, 1])
def test_statsmodels(a):
    setting, centred = rc.convert(LAM, a, target="statsmodels", n=N), standardized(X[:, :3])
    model = OLS(Y, np.column_stack([np.ones(N), centred])).fit_regularized(
        alpha=np.r_[0, [setting.value] * 3], L1_wt=setting.l1_ratio, cnvrg_tol=1e-12, maxiter=500
    )
    assert_allclose(model.params, ours(LAM, a, centred), rtol=0, atol=1e-7)


@pytest.mark.parametrize("a", [0, 0.4, 1])
def test_plain_sse(a):
    setting = rc.convert(LAM, a, target="sse", n=N)
    b, share = cp.Variable(X.shape[1] + 1), setting.l1_ratio
    penalty = share * cp.norm1(b[1:]) + (1 - share) * cp.sum_squares(b[1:])
    problem = cp.Problem(
        cp.Minimize(cp.sum_squares(Y - b[0] - X @ b[1:]) + setting.value * penalty)
    )
    problem.solve(solver="CLARABEL", tol_gap_abs=1e-12, tol_gap_rel=1e-12)
    assert_allclose(b.value, ours(LAM, a), rtol=0, atol=1e-7)


@pytest.mark.parametrize("run", R["gaussian"], ids=lambda run: str(list(run.values())[:3]))
def test_glmnet(run):
    X, y = DIABETES.X, DIABETES.y
    setting = rc.convert(run["lambda"], run["alpha"], source="glmnet.gaussian", n=442, y_sd=y.std())
    fitted = ours(setting.value, setting.l1_ratio, X, y, standardize=run["standardize"])
    assert_allclose(fitted, run["coef"], rtol=0, atol=1e-7)


def test_lm_ridge():
    lam = rc.convert(R["lm.ridge"]["lambda"], source="MASS.lm.ridge", n=442).value
    fitted = ours(lam, 0, DIABETES.X, DIABETES.y, standardize=True)
    assert_allclose(fitted, R["lm.ridge"]["coef"], rtol=1e-10)


def assert_minimises_log_loss(Z, labels, probabilities, coef, lam, a):
    pull = Z.T @ (labels - probabilities) / len(Z) - lam * (1 - a) * coef
    assert coef.any()
    assert_allclose(pull[coef != 0], lam * a * np.sign(coef[coef != 0]), atol=1e-7)
    assert np.abs(pull).max() <= lam * a + 1e-7


def test_logistic_regression():
    Z, labels = standardized(X), np.median(Y) < Y
    setting = rc.convert(0.05, 0.4, target="sklearn.LogisticRegression", n=N)
    model = linear_model.LogisticRegression(
        C=setting.value, l1_ratio=setting.l1_ratio, solver="saga", random_state=0, **TIGHT
    ).fit(Z, labels)
    assert_minimises_log_loss(Z, labels, model.predict_proba(Z)[:, 1], model.coef_[0], 0.05, 0.4)


def test_binomial_glmnet():
    run, X = R["binomial"], DIABETES.X
    setting = rc.convert(run["lambda"], run["alpha"], source="glmnet.binomial", n=442)
    level, *coef = run["coef"]
    fitted = expit(level + X @ coef), coef * X.std(axis=0)
    Z, labels = standardized(X), DIABETES.y > 140
    assert_minimises_log_loss(Z, labels, *fitted, setting.value, setting.l1_ratio)


def test_ridge_needs_n_times_lam_and_the_lasso_does_not():
    assert rc.convert(0.1, target="sklearn.Ridge", n=80) == rc.Strength(8, 0)
    assert rc.convert(0.1, target="sklearn.Lasso", n=80) == rc.Strength(0.1, 1)


def test_no_penalty_is_an_infinite_c_and_back():
    name = "sklearn.LogisticRegression"
    assert rc.convert(0, 0.5, target=name, n=80).value == np.inf
    assert rc.convert(np.inf, 0.5, source=name, n=80).value == 0


def test_every_conversion_can_be_undone():
    for source, target, a in product(rc.CONVENTIONS, rc.CONVENTIONS, (0, 0.3, 1)):
        if {rc.CONVENTIONS[name].only_ratio for name in (source, target)} <= {None, a}:
            there = rc.convert(0.7, a, source=source, target=target, n=80, y_sd=3)
            back = rc.convert(*vars(there).values(), source=target, target=source, n=80, y_sd=3)
            assert (back.value, back.l1_ratio) == pytest.approx((0.7, a))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value": -1}, "value must not be negative"),
        ({"l1_ratio": None}, "l1_ratio must be"),
        ({"target": "sklearn.Ridge"}, "l1_ratio must be 0 for sklearn.Ridge"),
        ({"target": "glmnet.gaussian"}, "y_sd must be"),
        ({"source": "stata"}, "source must be one of"),
        ({"n": 0}, "n must be"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        rc.convert(**{"value": 1, "l1_ratio": 0.5, "n": 10} | change)
