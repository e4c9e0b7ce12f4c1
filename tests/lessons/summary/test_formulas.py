"""Each entry of the sheet, written out in NumPy and held against a solver."""

from itertools import islice

import numpy as np
import pytest
from numpy.linalg import inv, norm, solve
from numpy.testing import assert_allclose
from scipy import optimize, stats

import regcore as rc
from lessons import catalog
from lessons.summary.formulas import CONVERSIONS, FORMULAS

N, P, LAM, A = 40, 4, 0.3, 0.6
_rng = np.random.default_rng(0)
RAW_X = _rng.normal(size=(N, P)) @ (np.eye(P) + 0.3) + 1
RAW_Y = RAW_X @ [2, -1, 0, 0] + _rng.normal(size=N) + 3
X, Y, EYE = RAW_X - RAW_X.mean(axis=0), RAW_Y - RAW_Y.mean(), np.eye(P)


def soft(c, lam):
    return np.sign(c) * np.maximum(np.abs(c) - lam, 0)


def coef(penalty, lam=LAM):
    return rc.fit(RAW_X, RAW_Y, penalty, lam).coef


def assert_minimum(objective, point):
    steps = np.random.default_rng(1).normal(size=(100, len(point)))
    for step in 1e-4 * np.vstack([steps, np.eye(len(point)), -np.eye(len(point))]):
        assert objective(point + step) > objective(point)


def assert_penalty(penalty, value):
    assert_minimum(lambda b: norm(Y - X @ b) ** 2 / (2 * N) + LAM * value(b), coef(penalty))


def test_every_entry_has_a_test_and_a_lesson_in_its_chapter():
    for chapter, entries in FORMULAS.items():
        for key, (folder, *_) in entries.items():
            assert f"test_{key}" in globals()
            assert folder in catalog.CHAPTERS[chapter]


def test_objective():
    assert_penalty(rc.ElasticNet(A), lambda b: A * norm(b, 1) + (1 - A) * b @ b / 2)
    fit = rc.fit(RAW_X, RAW_Y, rc.ElasticNet(A), LAM)
    assert_allclose(fit.intercept, RAW_Y.mean() - RAW_X.mean(axis=0) @ fit.coef)


def test_variance():
    # The fit is linear in y, so unit responses give its covariance exactly.
    responses = np.array([rc.fit(RAW_X, 2 * y, rc.Ridge(), 0).coef for y in np.eye(N)])
    assert_allclose(responses.T @ responses, 2**2 * inv(X.T @ X))


def test_ridge():
    assert_allclose((X.T @ X + N * LAM * EYE) @ coef(rc.Ridge()), X.T @ Y)


def test_shares():
    _, d, directions = np.linalg.svd(X)
    shares = d**2 / (d**2 + N * LAM)
    assert_allclose(directions @ coef(rc.Ridge()), shares * (directions @ coef(rc.Ridge(), 0)))
    assert_allclose(rc.information_criteria(X, Y, rc.Ridge(), lams=[LAM]).df, 1 + shares.sum())


def test_priors():
    sigma, tau, b = 1.5, 0.4, 0.2
    for prior, mode in (
        (stats.norm(0, tau), coef(rc.Ridge(), sigma**2 / (N * tau**2))),
        (stats.laplace(0, b), coef(rc.Lasso(), sigma**2 / (N * b))),
    ):

        def surprise(beta, prior=prior):
            return -stats.norm.logpdf(Y, X @ beta, sigma).sum() - prior.logpdf(beta).sum()

        assert_minimum(surprise, mode)


def test_threshold():
    Q = np.linalg.qr(X)[0] * [3, 5, 7, 9]
    s, c = (Q**2).mean(axis=0), Q.T @ Y / N
    assert_allclose(rc.fit(Q, Y, rc.Lasso(), LAM).coef, soft(c, LAM) / s)


def test_update():
    beta = np.zeros(P)
    for j in list(range(P)) * 200:
        x = X[:, j]
        c = x @ (Y - X @ beta + x * beta[j]) / N
        beta[j] = soft(c, LAM * A) / (x @ x / N + LAM * (1 - A))
    assert_allclose(beta, coef(rc.ElasticNet(A)))


def test_kkt():
    beta = coef(rc.Lasso())
    pull, kept = X.T @ (Y - X @ beta) / N, beta != 0
    assert 0 < kept.sum() < P
    assert_allclose(pull[kept], LAM * np.sign(beta[kept]))
    assert np.abs(pull[~kept]).max() <= LAM


def test_lam_max():
    top = np.abs(X.T @ Y).max() / (N * A)
    assert not coef(rc.ElasticNet(A), top * 1.0001).any()
    assert coef(rc.ElasticNet(A), top * 0.9999).any()


def test_one_se():
    lams = np.geomspace(0.01, 3, 40)
    cv = rc.cross_validate(X, Y, rc.Lasso(), rc.k_folds(N, k=5, seed=0), lams=lams)
    mean = cv.fold_errors.mean(axis=0)
    se = np.sqrt(((cv.fold_errors - mean) ** 2).sum(axis=0) / (5 * 4))
    assert_allclose(cv.se, se)
    assert cv.lam_1se == lams[mean <= mean.min() + se[mean.argmin()]].max()


def test_leave_one_out():
    H = 1 / N + X @ solve(X.T @ X + (N - 1) * LAM * EYE, X.T)
    refits = [rc.fit(np.delete(X, i, 0), np.delete(RAW_Y, i), rc.Ridge(), LAM) for i in range(N)]
    held_out = [RAW_Y[i] - fit.predict(X)[i] for i, fit in enumerate(refits)]
    assert_allclose((RAW_Y - H @ RAW_Y) / (1 - np.diag(H)), held_out)


def test_criteria():
    beta, found = coef(rc.Lasso()), rc.information_criteria(X, Y, rc.Lasso(), lams=[LAM])
    misfit, df = N * np.log(norm(Y - X @ beta) ** 2 / N), np.count_nonzero(beta)
    assert_allclose([found.aic[0], found.bic[0]], misfit + np.array([2, np.log(N)]) * (df + 1))


def test_purge():
    dates = np.arange(N)
    for train, validation in rc.time_folds(dates, n_folds=3, horizon=4):
        assert list(train) == [t for t in dates if t + 4 <= validation.min()]


def test_fused():
    assert_penalty(rc.FusedLasso(A), lambda b: A * norm(b, 1) + (1 - A) * norm(np.diff(b), 1))


def test_group():
    assert_penalty(rc.GroupLasso([0, 0, 0, 1]), lambda b: np.sqrt(3) * norm(b[:3]) + abs(b[3]))


def test_prox():
    v, tau = np.array([-2, 0.3, 1.5]), 0.5
    assert_minimum(lambda b: norm(b - v) ** 2 / 2 + tau * norm(b, 1), soft(v, tau))
    assert_minimum(lambda b: norm(b - v) ** 2 / 2 + tau * b @ b / 2, v / (1 + tau))


def test_ista():
    beta, L = np.zeros(P), np.linalg.eigvalsh(X.T @ X / N).max()
    eta = 1.95 / L
    for _ in range(1000):
        beta = soft(beta + eta * X.T @ (Y - X @ beta) / N, eta * LAM)
    assert_allclose(beta, coef(rc.Lasso()))
    fista = rc.proximal_gradient(X, Y, rc.Lasso(), LAM, accelerate=True, step=1 / L)
    assert_allclose(next(islice(fista, 1000, None)).coef, beta)


@pytest.mark.parametrize("rho", [0.1, 1, 10])
def test_admm(rho):
    z = u = np.zeros(P)
    for _ in range(1000):
        x = solve(X.T @ X / N + rho * EYE, X.T @ Y / N + rho * (z - u))
        z = soft(x + u, LAM / rho)
        u = u + x - z
    assert_allclose(z, coef(rc.Lasso()))


def test_logistic():
    y = (Y > 0).astype(int)

    def objective(b):
        q = 1 / (1 + np.exp(-b[0] - RAW_X @ b[1:]))
        return -np.sum(y * np.log(q) + (1 - y) * np.log(1 - q)) / N + LAM * b[1:] @ b[1:] / 2

    fit = rc.fit(RAW_X, y, rc.Ridge(), LAM, loss="logistic")
    best = optimize.minimize(objective, np.zeros(P + 1), tol=1e-9).x
    assert_allclose(best, [fit.intercept, *fit.coef], atol=1e-5)


@pytest.mark.parametrize("library", CONVERSIONS)
def test_conversion(library):
    """`rc.convert` is held against the libraries themselves in tests/regcore."""
    only, sd = rc.CONVENTIONS[library].only_ratio, Y.std()
    a = A if only is None else only
    m = a + (1 - a) * sd
    values = {r"\lambda": LAM, r"n\lambda": N * LAM, r"1/(n\lambda)": 1 / (N * LAM)}
    values |= {r"\lambda m": LAM * m, "a": a, "a/m": a / m}
    printed = [values[latex] for latex in CONVERSIONS[library][1].values()]
    setting = rc.convert(LAM, a, target=library, n=N, y_sd=sd)
    assert_allclose(printed, [setting.value, setting.l1_ratio] if only is None else [setting.value])
