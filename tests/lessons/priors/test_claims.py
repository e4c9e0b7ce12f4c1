import numpy as np
import pytest
from scipy import stats

import regcore as rc
from lessons.priors import LESSON
from lessons.priors.experiment import NOISE, SCALES, TRUTH, Settings, rows, run
from tests.lessons.reading import Screen

PENALTIES = {"gaussian": rc.Ridge(), "laplace": rc.Lasso()}
PRIORS = {"gaussian": stats.norm, "laplace": stats.laplace}


@pytest.mark.parametrize("n", [5, 20, 200])
@pytest.mark.parametrize(("prior", "power"), [("gaussian", 2), ("laplace", 1)])
def test_the_mode_is_the_penalised_fit_to_the_rows(prior, power, n):
    for seed in range(20):
        settings = Settings(prior, n, seed=seed)
        result, (X, y) = run(settings), rows(settings)
        mode = result.posterior.mode
        assert result.lams == pytest.approx(NOISE**2 / (n * SCALES**power))
        assert result.fitted == pytest.approx(mode, abs=1e-10)
        assert ((result.fitted == 0) == (mode == 0)).all()
        fit = rc.fit(X, y, PENALTIES[prior], result.lams[seed + 10])
        assert fit.coef[0] == pytest.approx(mode[seed + 10], abs=1e-10)


@pytest.mark.parametrize("prior", PRIORS)
def test_the_plots_are_bayes_rule_on_the_rows(prior):
    result, (X, y) = run(Settings(prior)), rows(Settings(prior))
    at = np.linspace(-5, 7, 12001)
    sse = ((y - y.mean() - at[:, None] * X[:, 0]) ** 2).sum(axis=1)
    weights = np.exp(-sse / (2 * NOISE**2)) * PRIORS[prior].pdf(at, scale=SCALES[:, None])
    assert result.posterior.mean == pytest.approx(weights @ at / weights.sum(axis=1), abs=1e-4)
    assert result.posterior.mode == pytest.approx(at[weights.argmax(axis=1)], abs=1e-3)

    density, total = result.posterior.density(result.slopes), result.loss + result.penalty
    constant = (total + NOISE**2 / len(y) * np.log(np.maximum(density, 1e-300)))[10:]
    assert np.ptp(constant, axis=1).max() < 1e-9
    assert result.lowest == pytest.approx(total.min(axis=1), abs=2e-3)


def test_under_a_gaussian_prior_mode_and_mean_agree():
    result = run(Settings())
    for summary in (result.posterior.mode, result.posterior.mean):
        assert summary == pytest.approx(result.estimate / (1 + result.lams))


def test_under_a_laplace_prior_only_the_mode_is_sparse():
    for seed in range(20):
        result = run(Settings("laplace", seed=seed))
        mode, zero = result.posterior.mode, abs(result.estimate) <= result.lams
        assert zero.any()
        assert ((mode == 0) == zero).all()
        assert abs(result.estimate - mode[~zero]) == pytest.approx(result.lams[~zero])
        assert (result.posterior.mean * result.estimate > 0).all()
        assert abs(mode[0]) < TRUTH / 10


def test_the_lam_without_n_belongs_to_the_plain_sse():
    result, (X, y) = run(Settings()), rows(Settings())
    x, wrong = X[:, 0], result.lams_without_n
    assert wrong == pytest.approx(NOISE**2 / SCALES**2)
    assert x @ y / (x @ x + wrong) == pytest.approx(result.posterior.mode)
    one_row = rc.slope_posterior(result.estimate, NOISE, "gaussian", SCALES)
    assert result.fitted_without_n == pytest.approx(one_row.mode)


@pytest.mark.parametrize("prior", PRIORS)
def test_the_same_lam_holds_for_many_columns(prior):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 3))
    y = X @ [2, -1, 0] + NOISE * rng.normal(size=30)
    fit = rc.fit(X, y, PENALTIES[prior], rc.prior_lam(prior, 0.5, n=30, noise=NOISE))
    tried = (
        np.append(fit.intercept, fit.coef) + np.vstack([np.zeros(4), np.eye(4), -np.eye(4)]) / 1e3
    )
    fits = stats.norm.logpdf(y, tried[:, :1] + tried[:, 1:] @ X.T, NOISE).sum(axis=1)
    assert (fits + PRIORS[prior].logpdf(tried[:, 1:], scale=0.5).sum(axis=1)).argmax() == 0


def test_each_scene_shows_its_effect():
    def kept(scene, label="posterior mode"):
        screen = Screen(LESSON, scene)
        return screen.row(label)[0] / screen.row("least squares")[0]

    assert 0.3 < kept("ridge") == kept("ridge", "ridge at that λ") < 0.7
    assert 0.3 < kept("lasso") == kept("lasso", "lasso at that λ") < 0.7
    assert min(kept("vague"), kept("more_rows")) > 0.9
    assert kept("zero_mode") == 0 < 0.1 < kept("zero_mode", "posterior mean")
    assert "exactly zero" in Screen(LESSON, "zero_mode").caption
    assert kept("forget_n", "fit at wrong λ") < kept("forget_n") / 3


def test_the_predicted_mean_lies_between_zero_and_least_squares():
    screen = Screen(LESSON, LESSON.prediction)
    assert screen.row("lasso at that λ")[0] == 0
    assert 0 < screen.row("posterior mean")[0] < screen.row("least squares")[0]
