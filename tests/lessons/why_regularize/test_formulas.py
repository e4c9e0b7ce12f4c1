import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.why_regularize import experiment as ex
from lessons.why_regularize.experiment import Settings
from lessons.why_regularize.facts import facts
from tests.lessons.proofs import proves


@proves(
    r"\text{SSE} = \sum_{i=1}^{n} (y_i - \hat y_i)^2",
    r"\frac{\text{SSE}}{2n} + \lambda P(\beta)",
    "Ridge’s penalty is half the sum of the squared loadings.",
)
@pytest.mark.parametrize("at", [0, 14])
def test_the_loadings_minimise_the_objective(at):
    (X, y), coefs = ex.window_rows(Settings()), ex.windows(Settings()).coefs

    def sse(b):
        return np.sum((y[3] - b[0] - X[3] @ b[1:]) ** 2)

    def objective(b):
        return sse(b) / (2 * ex.WINDOW) + ex.WINDOW_LAMS[at] * b[1:] @ b[1:] / 2

    best = minimize(objective, np.zeros(6), tol=1e-10).x
    assert coefs[at, 3] == pytest.approx(best[1:], abs=1e-4)
    assert ex.window_sse(X, y, coefs)[at, 3] == pytest.approx(sse(best), rel=1e-5)


@proves(
    r"\frac{\sigma}{\sqrt{n\,(1-r^2)}}",
    r"\operatorname{Cov}(\hat\beta) = \sigma^2 (X^\top X)^{-1}",
    r"\operatorname{Var}\frac{\hat\beta_1 + \hat\beta_2}{\sqrt2} = \frac{\sigma^2}{n(1+r)},"
    r" \qquad \operatorname{Var}\frac{\hat\beta_1 - \hat\beta_2}{\sqrt2} = \frac{\sigma^2}{n(1-r)}",
)
@pytest.mark.parametrize(("r", "fact"), [(0, "apart"), (0.95, "together")])
def test_the_scatter_of_least_squares(r, fact):
    n, sigma = ex.WINDOW, 2
    u, v = np.tile([[1, 1, -1, -1], [1, -1, 1, -1]], n // 4)
    X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])
    y = (X @ [0.3, 0.2])[:, None] + np.random.default_rng(0).normal(0, sigma, (n, 20_000))
    first, second = np.linalg.lstsq(X, y)[0]
    assert first.std() == pytest.approx(sigma / np.sqrt(n * (1 - r**2)), rel=0.02)
    assert first.std() / sigma == pytest.approx(facts()[fact], rel=0.02)
    covariance = sigma**2 * np.linalg.inv(X.T @ X)
    assert np.cov(first, second) == pytest.approx(covariance, abs=0.04 * covariance[0, 0])
    for sign in (1, -1):
        variance = np.var((first + sign * second) / np.sqrt(2))
        assert variance == pytest.approx(sigma**2 / (n * (1 + sign * r)), rel=0.04)


@proves(r"\text{bias}^2 + \text{variance} + \sigma^2")
def test_the_three_parts_add_up_to_the_error_on_new_days():
    new, split, at = ex.fund(20_000, 0.95, 10**6), ex.redraws(Settings(seed=0)), 31
    samples = [ex.fund(ex.WINDOW, 0.95, seed) for seed in range(ex.REDRAWS)]
    guesses = np.array([rc.fit(s.X, s.y, rc.Ridge(), ex.LAMS[at]).predict(new.X) for s in samples])
    bias2 = np.mean((guesses.mean(axis=0) - new.X @ ex.TRUTH) ** 2)
    variance = guesses.var(axis=0).mean()
    assert np.mean((guesses - new.y) ** 2) == pytest.approx(bias2 + variance + 1, abs=0.025)
    assert [bias2, variance] == pytest.approx([split.bias2[at], split.variance[at]], rel=0.06)


@proves(
    "cuts that coefficient’s average squared error by {{lone_saving:.0%}}, yet ridge"
    " comes closer in only {{lone_wins:.0%}} of samples"
)
def test_better_on_average_is_not_better_most_of_the_time():
    truth, lams = facts()["lone"], np.linspace(0, 1, 21)[:, None]
    errors = (np.random.default_rng(0).normal(truth, 1, 100_000) / (1 + lams) - truth) ** 2
    best = errors[errors.mean(axis=1).argmin()]
    assert 1 - best.mean() / errors[0].mean() == pytest.approx(facts()["lone_saving"], abs=0.01)
    assert np.mean(best < errors[0]) == pytest.approx(facts()["lone_wins"], abs=0.01)
    assert facts()["lone_wins"] < 0.5


@proves("A small enough ridge penalty lowers the expected test error")
def test_a_small_penalty_helps_with_full_rank():
    rng = np.random.default_rng(0)
    for _ in range(20):
        X, truth = rng.normal(size=(8, 5)), rng.normal(0, 3, 5)
        maps = [np.linalg.solve(X.T @ X + lam * np.eye(5), X.T) for lam in (0, 1e-4)]
        plain, ridge = (np.sum((m @ X @ truth - truth) ** 2) + np.sum(m**2) for m in maps)
        assert ridge < plain
