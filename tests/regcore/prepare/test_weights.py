import json
from pathlib import Path

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from regcore.data import load

GLMNET = json.loads((Path(__file__).parents[1] / "reference" / "r_weights.json").read_text())
PENALTIES = [
    rc.Ridge(),
    rc.Lasso(),
    rc.ElasticNet(0.5),
    rc.GroupLasso([0, 0, 1, 1, 2, 2]),
    rc.FusedLasso(0.3),
    rc.NonNegativeLasso(),
]
both_losses = pytest.mark.parametrize("loss", ["squared", "logistic"])


def draw(seed, loss="squared", n=60, p=6):
    """X, y and whole weights, some of them zero."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) * rng.uniform(0.5, 2, p) + rng.normal(size=p)
    y = X[:, 0] - X[:, 1] + 2 * rng.normal(size=n)
    return X, (y > np.median(y)) * 1.0 if loss == "logistic" else y, rng.integers(0, 4, n)


def assert_same_path(found, expected):
    assert_allclose(found.lams, expected.lams, rtol=1e-4)
    assert_allclose(found.coefs, expected.coefs, atol=1e-4)
    assert_allclose(found.intercepts, expected.intercepts, atol=1e-4)


@both_losses
@pytest.mark.parametrize("seed", range(8))
def test_the_weighted_optimality_conditions_hold(loss, seed):
    X, y, _ = draw(seed, loss, p=300 if seed % 4 == 0 else 6)
    w, a, lam = np.random.default_rng(seed).lognormal(0, 2, len(y)), seed % 3 / 2, 0.03
    fit = rc.fit(X, y, rc.ElasticNet(a), lam, sample_weight=w, loss=loss)
    residuals = w / w.sum() * (y - (fit.predict if loss == "squared" else fit.predict_proba)(X))
    pull, active = residuals @ X - lam * (1 - a) * fit.coef, fit.coef != 0
    assert active.any()
    assert abs(residuals.sum()) < 1e-8
    assert_allclose(pull[active], lam * a * np.sign(fit.coef[active]), atol=1e-7)
    assert np.abs(pull).max() <= lam * a + 1e-7


@both_losses
@pytest.mark.parametrize("penalty", PENALTIES, ids=repr)
@pytest.mark.parametrize("keywords", [{}, {"standardize": True}, {"intercept": False}], ids=str)
def test_whole_weights_are_repeated_rows(loss, penalty, keywords):
    X, y, w = draw(1, loss)
    X[::7, 2] = np.nan
    keywords = {**keywords, "loss": loss, "impute": True}
    found = rc.path(X, y, penalty, sample_weight=w, **keywords)
    expected = rc.path(X.repeat(w, axis=0), y.repeat(w), penalty, **keywords)
    assert_same_path(found, expected)
    assert_allclose(found.fill, expected.fill)


@both_losses
@pytest.mark.parametrize(("n", "p", "gaps"), [(60, 6, True), (30, 260, False), (5000, 8, False)])
def test_cross_validation_counts_weights_as_repeated_rows(loss, n, p, gaps):
    X, y, w = draw(2, loss, n, p)
    X[::7, 2] = np.nan if gaps else 0
    fold = np.arange(n) % 3

    def run(X, y, fold, **weights):
        folds = [(fold != k, fold == k) for k in range(3)]
        return rc.cross_validate(X, y, rc.Lasso(), folds, loss=loss, standardize=True, **weights)

    found = run(X, y, fold, sample_weight=w)
    expected = run(X.repeat(w, axis=0), y.repeat(w), fold.repeat(w))
    rtol = 1e-5 if n > p else 2e-3  # a wide pilot fits almost exactly, so its noise is rounding
    for name in ("lams", "fold_errors", "mean", "se", "lam_min", "lam_1se"):
        assert_allclose(getattr(found, name), getattr(expected, name), rtol=rtol)


@both_losses
@pytest.mark.parametrize("scale", [1e-300, 0.1, 1000, 1e300])
def test_the_scale_of_the_weights_does_not_matter(loss, scale):
    X, y, w = draw(3, loss)
    paths = [rc.path(X, y, rc.Lasso(), sample_weight=v, loss=loss) for v in (w, w * scale)]
    assert_same_path(*paths)


@both_losses
def test_a_row_of_weight_zero_may_hold_anything(loss):
    X, y, w = draw(4, loss)
    kept = w > 0
    X[:, 3] = 7
    X[~kept], y[~kept] = np.inf, np.nan
    found = rc.path(X, y, rc.Lasso(), sample_weight=kept, loss=loss, standardize=True)
    assert_same_path(found, rc.path(X[kept], y[kept], rc.Lasso(), loss=loss, standardize=True))
    assert np.isnan(y[~kept]).all()


def test_lam_max_and_diagnose_use_the_weights():
    X, y, w = draw(5)
    top = rc.lam_max(X, y, rc.Lasso(), sample_weight=w)
    assert top == pytest.approx(rc.lam_max(X.repeat(w, axis=0), y.repeat(w), rc.Lasso()))
    coefs = [rc.fit(X, y, rc.Lasso(), 0.1, sample_weight=v).coef for v in (w, None)]
    report = rc.diagnose(X, y, rc.Lasso(), 0.1, coefs, sample_weight=w)
    assert report.optimal.tolist() == [True, False]


def test_a_series_is_paired_by_index():
    X, y, w = draw(6)
    expected, shuffled = rc.fit(X, y, rc.Ridge(), 1, sample_weight=w), pd.Series(w)[::-1]
    for table in (X, pd.DataFrame(X)):
        found = rc.fit(table, pd.Series(y), rc.Ridge(), 1, sample_weight=shuffled)
        assert_allclose(found.coef, expected.coef)
    with pytest.raises(ValueError, match="index of sample_weight"):
        rc.fit(pd.DataFrame(X), y, rc.Ridge(), 1, sample_weight=pd.Series(w, range(1, 61)))


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1, 1], "4 rows but sample_weight has 3"),
        ([1, -2, 1, 1], "negative, got -2 at row 1"),
        ([1, 1, np.nan, 1], "sample_weight has a missing value .* row 2"),
        ([np.inf, 1, 1, 1], "sample_weight has an infinite value"),
        ([0, 0, 0, 0], "zero in every row"),
        (2.0, "sample_weight must be one-dimensional"),
        (list("abcd"), "sample_weight must .* real numbers"),
        ([1, 0, 1, 0], "only one class where sample_weight is not zero"),
    ],
)
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(ValueError, match=cause):
        rc.fit(np.eye(4), [0, 1, 0, 1], rc.Ridge(), 1, sample_weight=weights, loss="logistic")


def test_a_fold_without_weight_is_named():
    with pytest.raises(ValueError, match=r"every validation row of folds\[0\]"):
        rc.cross_validate(
            np.eye(3), [1, 2, 3], rc.Ridge(), [([0, 1], [2])], sample_weight=[1, 1, 0]
        )


def test_other_functions_refuse_weights():
    X, y, w = draw(7)
    for function, arguments in [
        (rc.information_criteria, (X, y, rc.Lasso())),
        (rc.stability_selection, (X, y, rc.Lasso())),
        (rc.leave_one_out, (X, y)),
        (rc.lasso_knots, (X, y)),
        (rc.block_moments, (X, y)),
        (rc.path_from_moments, ([rc.block_moments(X, y)], rc.Lasso())),
    ]:
        with pytest.raises(TypeError, match="sample_weight"):
            function(*arguments, sample_weight=w)


@both_losses
@pytest.mark.parametrize("kind", ["group", "fused"])
def test_cvxpy_agrees(loss, kind):
    X, y, w = draw(8, loss)
    w, b, level = w + 0.3, cp.Variable(6), cp.Variable()
    scores = level + X @ b
    each = (
        (y - scores) ** 2 / 2 if loss == "squared" else cp.logistic(cp.multiply(1 - 2 * y, scores))
    )
    penalty, value = {
        "group": (PENALTIES[3], 2**0.5 * sum(cp.norm(b[j : j + 2]) for j in (0, 2, 4))),
        "fused": (PENALTIES[4], 0.3 * cp.norm1(b) + 0.7 * cp.tv(b)),
    }[kind]
    cp.Problem(cp.Minimize(w @ each / w.sum() + 0.05 * value)).solve(solver="CLARABEL")
    assert_allclose(
        rc.fit(X, y, penalty, 0.05, sample_weight=w, loss=loss).coef, b.value, atol=2e-4
    )


def weighted_diabetes():
    data = load("diabetes")
    return data.X, data.y, np.arange(1, 443) % 7 / 3 + 0.1


@pytest.mark.parametrize("case", GLMNET["fits"])
def test_glmnet_fits_agree(case):
    X, y, w = weighted_diabetes()
    lam, a, loss = case["lambda"], case["alpha"], "squared"
    if case["family"] == "binomial":
        y, loss = y > 140, "logistic"
    else:
        sd = np.sqrt(np.cov(y, aweights=w, ddof=0))
        ours = rc.convert(lam, a, source="glmnet.gaussian", n=len(y), y_sd=float(sd))
        lam, a = ours.value, ours.l1_ratio
    keywords = {"loss": loss, "standardize": case["standardize"]}
    fit = rc.fit(X, y, rc.ElasticNet(a), lam, sample_weight=w, **keywords)
    assert_allclose([fit.intercept, *fit.coef], case["coef"], rtol=1e-6, atol=1e-8)


def test_glmnet_cross_validation_agrees():
    (X, y, w), fold, theirs = weighted_diabetes(), np.arange(442) % 5, GLMNET["cv"]
    folds = [(fold != k, fold == k) for k in range(5)]
    cv = rc.cross_validate(
        X, y, rc.Lasso(), folds, theirs["lambda"], sample_weight=w, standardize=True
    )
    assert_allclose([cv.mean, cv.se], [theirs["cvm"], theirs["cvsd"]], rtol=1e-7)
    assert_allclose([cv.lam_min, cv.lam_1se], [theirs["lambda.min"], theirs["lambda.1se"]])
