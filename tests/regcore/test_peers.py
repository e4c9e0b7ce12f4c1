"""Agreement with other libraries. R's numbers are stored; reference/r_diabetes.R makes them."""

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import enet_path

import regcore as rc
from regcore.data import load, standardized
from tests.regcore.oracles import objective, r_output
from tests.regcore.samples import degree_15_polynomial, duplicates, ordinary, ties

DIABETES = load("diabetes")


@pytest.mark.parametrize("a", [0.2, 1])
def test_paths_match_scikit_learn(a):
    for X, y in ((DIABETES.X, DIABETES.y), ordinary(n=30, p=300, r=0.1)):
        X, y = standardized(X), y - y.mean()
        lams = rc.lam_max(X, y, rc.ElasticNet(a)) * np.geomspace(1, 0.02, 10)
        theirs = enet_path(X, y, l1_ratio=a, alphas=lams, tol=1e-14, max_iter=10**6)[1].T
        assert_allclose(rc.path(X, y, rc.ElasticNet(a), lams).coefs, theirs, rtol=0, atol=1e-7)


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("make", [duplicates, ties, degree_15_polynomial])
def test_cvxpy_finds_nothing_lower(make, a):
    (X, y), lam = make(0), 1e-3
    b, level = cp.Variable(X.shape[1]), cp.Variable()
    penalty = a * cp.norm1(b) + (1 - a) * cp.sum_squares(b) / 2
    loss = cp.sum_squares(y - level - X @ b) / (2 * len(y))
    cp.Problem(cp.Minimize(loss + lam * penalty)).solve(solver="CLARABEL")
    ours = objective(X, y, rc.fit(X, y, rc.ElasticNet(a), lam).coef, lam, a)
    assert -1e-14 <= objective(X, y, b.value, lam, a) - ours <= 1e-7


def test_cross_validation_matches_cv_glmnet():
    theirs, fold = r_output()["cv"], np.arange(442) % 5
    folds = [(fold != k, fold == k) for k in range(5)]
    X, y, lams = DIABETES.X, DIABETES.y, theirs["lambda"]
    cv = rc.cross_validate(X, y, rc.Lasso(), folds, lams, standardize=True)
    assert_allclose(cv.mean, theirs["cvm"], rtol=1e-9)
    assert_allclose(cv.se, theirs["cvsd"], rtol=1e-9)
    assert (cv.lam_min, cv.lam_1se) == (theirs["lambda.min"], theirs["lambda.1se"])
