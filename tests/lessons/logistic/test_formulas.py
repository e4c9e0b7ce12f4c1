from itertools import islice

import cvxpy as cp
import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import Lasso

import regcore as rc
from lessons.logistic.experiment import Settings, run, stocks
from regcore.solvers.textbook.newton import newton
from tests.lessons.proofs import proves


@proves(
    r"q_i = \frac{1}{1 + e^{-f_i}}",
    "minus the natural logarithm of the probability given to what really happened",
)
def test_probabilities_and_their_log_loss():
    result = run(Settings())
    path = result.fits.path
    q = 1 / (1 + np.exp(-(path.intercepts[:, None] + path.coefs @ result.X.T)))
    assert result.fits.probabilities == pytest.approx(q)
    assert result.fits.loss == pytest.approx(-np.log(np.where(result.y, q, 1 - q)).mean(axis=1))


@proves(r"\frac1n \sum_i L_i + \lambda P(\beta)")
def test_the_fit_minimises_the_displayed_objective():
    (X, y), coef = stocks(Settings()), cp.Variable(2)
    costs = cp.logistic(cp.multiply(1 - 2 * y, cp.Variable() + X @ coef))
    cp.Problem(cp.Minimize(cp.sum(costs) / len(y) + 0.02 * cp.norm1(coef))).solve()
    fit = rc.fit(X, y, rc.Lasso(), 0.02, loss="logistic")
    assert fit.coef == pytest.approx(coef.value, abs=1e-3)


@proves(
    r"\tilde y_i = f_i + \frac{y_i - q_i}{q_i(1 - q_i)}",
    r"with those weights, still dividing the weighted SSE by $2n$",
    "has the weight 0.25, and the working response 0 + 0.5/0.25 = 2",
)
def test_weighted_fits_of_the_working_response_reach_the_logistic_fit():
    (X, y), lam = stocks(Settings()), 0.02
    steps, scores = list(islice(newton(X, y.astype(float), lam), 8)), np.zeros(len(y))
    assert steps[0].weights == pytest.approx(0.25)
    assert steps[0].working_response[y] == pytest.approx(2)
    for step in steps:
        q = expit(scores)
        weights, working = q * (1 - q), scores + (y - q) / (q * (1 - q))
        # scikit-learn divides by the sum of the weights, and we by n.
        model = Lasso(lam / weights.mean(), tol=1e-12).fit(X, working, sample_weight=weights)
        assert step.working_response == pytest.approx(working, rel=1e-5)
        scores = model.predict(X)
    assert model.coef_ == pytest.approx(
        rc.fit(X, y, rc.Lasso(), lam, loss="logistic").coef, abs=1e-5
    )
