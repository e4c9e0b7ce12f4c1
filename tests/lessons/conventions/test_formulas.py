import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.conventions.experiment import sample
from tests.lessons.proofs import proves

X, Y, LAM = sample()[0] * [2, 1, 0.5] + 0.5, sample()[1], 0.3
N, XC, YC = len(Y), X - X.mean(axis=0), Y - Y.mean()
RIDGE = rc.fit(X, Y, rc.Ridge(), LAM)


def sse(intercept, beta):
    return np.sum((Y - intercept - X @ beta) ** 2)


def lowest(objective, size):
    found = minimize(objective, np.ones(size), method="Powell", tol=1e-13)
    return pytest.approx(found.x, abs=1e-5)


@pytest.mark.parametrize("a", [0, 0.4, 1])
@proves(r"\frac{\text{SSE}}{2n} + \lambda P(\beta)", r"a\|\beta\|_1 + (1-a)\|\beta\|^2/2")
def test_the_objective(a):
    def objective(b):
        penalty = a * np.abs(b[1:]).sum() + (1 - a) * b[1:] @ b[1:] / 2
        return sse(b[0], b[1:]) / (2 * N) + LAM * penalty

    fit = rc.fit(X, Y, rc.ElasticNet(a), LAM)
    best, nudges = np.append(fit.intercept, fit.coef), 1e-5 * np.vstack([np.eye(4), -np.eye(4)])
    assert all(objective(best) < objective(best + nudge) for nudge in nudges)


@proves("(9 + 16)/2 = 12.5", "3 + 4 = 7")
def test_the_two_charges():
    assert [P.value(np.array([3.0, -4])) for P in (rc.Ridge(), rc.Lasso())] == [12.5, 7]


@proves(
    r"\frac{\|y_c - X_c\beta\|^2}{2n} + \frac{\lambda}{2}\|\beta\|^2",
    r"\beta_0 = \bar y - \bar x^\top\beta",
    r"-\frac{1}{n}X_c^\top(y_c - X_c\beta) + \lambda\beta = 0",
    r"(X_c^\top X_c + n\lambda I)\,\beta = X_c^\top y_c",
)
def test_the_way_to_the_closed_form():
    beta = RIDGE.coef
    assert beta == lowest(lambda b: np.sum((YC - XC @ b) ** 2) / (2 * N) + LAM / 2 * b @ b, 3)
    assert RIDGE.intercept == pytest.approx(Y.mean() - X.mean(axis=0) @ beta)
    assert -XC.T @ (YC - XC @ beta) / N + LAM * beta == pytest.approx(0, abs=1e-10)
    assert (XC.T @ XC + N * LAM * np.eye(3)) @ beta == pytest.approx(XC.T @ YC)


@proves(r"\text{SSE} + n\lambda\|\beta\|^2")
def test_the_summed_objective_has_the_same_minimum():
    found = lowest(lambda b: sse(b[0], b[1:]) + N * LAM * b[1:] @ b[1:], 4)
    assert [RIDGE.intercept, *RIDGE.coef] == found
