import numpy as np
import pytest
from scipy import stats

import regcore as rc
from lessons.priors import LESSON
from lessons.priors.experiment import NOISE, SCALES, TRUTH, Settings, facts, rows, run
from lessons.priors.questions import prior_bug
from lessons.recall.tasks import draw
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves
from tests.lessons.reading import Screen

PENALTIES = {"gaussian": rc.Ridge(), "laplace": rc.Lasso()}
PRIORS = {"gaussian": stats.norm, "laplace": stats.laplace}


@pytest.mark.parametrize("n", [5, 20, 200])
@pytest.mark.parametrize(("prior", "power"), [("gaussian", 2), ("laplace", 1)])
@proves(
    r"\lambda = \frac{\sigma^2}{n\tau^2}",
    r"\lambda = \frac{\sigma^2}{n\tau}",
    "the bottom of their sum, the ridge fit, always equals the posterior’s mode",
    "So the mode of the orange posterior is now the lasso fit.",
)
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
@proves(
    r"\frac{\text{SSE}}{2n} - \frac{\sigma^2}{n}\log \text{prior}(\beta)",
    "the posterior is proportional to prior × likelihood",
)
def test_the_plots_are_bayes_rule_on_the_rows(prior):
    result, (X, y) = run(Settings(prior)), rows(Settings(prior))
    at = np.linspace(-5, 7, 12001)
    sse = ((y - y.mean() - at[:, None] * X[:, 0]) ** 2).sum(axis=1)
    weights = np.exp(-sse / (2 * NOISE**2)) * PRIORS[prior].pdf(at, scale=SCALES[:, None])
    assert result.posterior.mean == pytest.approx(weights @ at / weights.sum(axis=1), abs=1e-4)
    assert result.posterior.mode == pytest.approx(at[weights.argmax(axis=1)], abs=1e-3)
    log_prior = PRIORS[prior].logpdf(at, scale=SCALES[:, None])
    objective = sse / (2 * len(y)) - NOISE**2 / len(y) * log_prior
    assert result.fitted == pytest.approx(at[objective.argmin(axis=1)], abs=1e-3)

    density, total = result.posterior.density(result.slopes), result.loss + result.penalty
    constant = (total + NOISE**2 / len(y) * np.log(np.maximum(density, 1e-300)))[10:]
    assert np.ptp(constant, axis=1).max() < 1e-9
    assert result.lowest == pytest.approx(total.min(axis=1), abs=2e-3)


@proves(r"its mode and mean are both $\hat\beta/(1 + \lambda)$")
def test_under_a_gaussian_prior_mode_and_mean_agree():
    result = run(Settings())
    for summary in (result.posterior.mode, result.posterior.mean):
        assert summary == pytest.approx(result.estimate / (1 + result.lams))


@proves(
    "The mode slides towards zero, reaches it exactly, and stays there",
    "So however narrow you make the prior, the mean stays a little above zero.",
    "Only the mode is [sparse](=sparse)",
    "the narrow priors pull the fit far from it",
)
def test_under_a_laplace_prior_only_the_mode_is_sparse():
    for seed in range(20):
        result = run(Settings("laplace", seed=seed))
        mode, zero = result.posterior.mode, abs(result.estimate) <= result.lams
        assert zero.any()
        assert ((mode == 0) == zero).all()
        assert abs(result.estimate - mode[~zero]) == pytest.approx(result.lams[~zero])
        assert (result.posterior.mean * result.estimate > 0).all()
        assert abs(mode[0]) < TRUTH / 10


@proves("here that value is $n$ times too large: [it fits as if you had seen one row]")
def test_the_lam_without_n_belongs_to_the_plain_sse():
    result, (X, y) = run(Settings()), rows(Settings())
    x, wrong = X[:, 0], result.lams_without_n
    assert wrong == pytest.approx(NOISE**2 / SCALES**2)
    assert x @ y / (x @ x + wrong) == pytest.approx(result.posterior.mode)
    one_row = rc.slope_posterior(result.estimate, NOISE, "gaussian", SCALES)
    assert result.fitted_without_n == pytest.approx(one_row.mode)


@pytest.mark.parametrize("prior", PRIORS)
@proves(r"give each coefficient the same prior, independently, and the same $\lambda$ results")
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

    assert 0.3 < kept("ridge") == kept("ridge", "ridge fit") < 0.7
    assert 0.3 < kept("lasso") == kept("lasso", "lasso fit") < 0.7
    assert min(kept("vague"), kept("more_rows")) > 0.9
    assert kept("zero_mode") == 0 < 0.1 < kept("zero_mode", "posterior mean")
    assert "exactly zero" in Screen(LESSON, "zero_mode").caption
    assert kept("forget_n", "fit at wrong λ") < kept("forget_n") / 3


@pytest.mark.parametrize(("prior", "times"), [("gaussian", 1), ("laplace", 2**0.5)])
@proves(
    "a narrow prior is a firm sceptic, and a wide one keeps an open mind",
    r"the Laplace prior’s standard deviation is $\sqrt{2}\,\tau$",
)
def test_the_slider_sets_the_priors_width(prior, times):
    at = np.linspace(-80, 80, 32001)
    density = run(Settings(prior)).posterior.prior_density(at)
    assert np.sqrt(density @ at**2 / density.sum(axis=1)) == pytest.approx(times * SCALES, 2e-3)


@proves("it peaks at the least-squares coefficient", "More rows make it narrower.")
def test_the_likelihood_is_a_bell_around_least_squares():
    at = np.linspace(-6, 9, 15001)
    for n in (5, 20, 200):
        X, y = rows(Settings(n=n))
        curve, plain = run(Settings(n=n)).posterior.likelihood(at)[0], np.polyfit(X[:, 0], y, 1)[0]
        assert at[curve.argmax()] == pytest.approx(plain, abs=1e-3)
        assert np.average((at - plain) ** 2, weights=curve) == pytest.approx(NOISE**2 / n)


@proves(
    "is a compromise between zero and least squares",
    "Narrow the prior, and the mode moves towards zero. Add rows, and the data win.",
)
def test_the_mode_is_a_compromise():
    results = [run(Settings(n=n)) for n in (5, 20, 200)]
    kept = np.array([result.posterior.mode / result.estimate for result in results])
    assert ((kept > 0) & (kept < 1)).all()
    assert (np.diff(kept, axis=0) > 0).all()
    assert (np.diff(kept, axis=1) > 0).all()


@proves(
    "λ = {{noise}}² / ({{n}} × {{width}}²) = **{{lam:.3g}}**, which shrinks {{estimate:.2f}} to",
    "A wider prior means a smaller λ, so λ grows to the *left*.",
    "least squares lies within one standard error of the truth",
)
def test_the_worked_example_is_on_screen():
    screen, told = Screen(LESSON, {"story": 7}), facts()
    assert told["lam"] == pytest.approx(told["noise"] ** 2 / (told["n"] * told["width"] ** 2))
    shown = [screen.row(label)[0] for label in ("λ = σ²/(nτ²)", "least squares", "posterior mode")]
    assert shown == pytest.approx([told["lam"], told["estimate"], told["mode"]], abs=5e-4)
    axis = screen.stage.panels[2].x
    assert (axis.low, axis.high) == (SCALES[0], SCALES[-1])
    assert (np.diff(run(Settings()).lams) < 0).all()
    assert abs(told["estimate"] - TRUTH) < told["error"]


@proves("More of the area lies on the side of least squares, so the mean is above zero.")
def test_the_prediction_and_what_is_zero():
    result = run(Settings("laplace"))
    zero, at = result.fitted == 0, np.linspace(-4, 4, 8001)
    assert result.estimate > 0
    assert Screen(LESSON, LESSON.prediction).row("lasso fit") == [0]
    density, mean = result.posterior.density(at)[zero], result.posterior.mean[zero]
    assert (density[:, at > 0].sum(axis=1) > density[:, at < 0].sum(axis=1)).all()
    mode_zero, mean_zero = (result.posterior.mode[zero] == 0).all(), (abs(mean) < 1e-9).any()
    confirm_prediction(
        LESSON,
        "Least squares is positive, but under a narrow Laplace prior the lasso sets the "
        "coefficient to exactly zero. Where is the posterior’s mean?",
        {
            "Between zero and least squares": ((mean > 0) & (mean < result.estimate)).all(),
            "At zero, together with the lasso": mean_zero,
            "At the least-squares coefficient": np.isclose(mean, result.estimate).any(),
        },
    )
    variance = density @ at**2 / density.sum(axis=1) - mean**2
    verdicts = {
        "The mode, but not the mean": mode_zero and not mean_zero,
        "The mean, but not the mode": mean_zero and not mode_zero,
        "Both the mode and the mean": mode_zero and mean_zero,
        "The variance of the coefficient": (variance < 1e-9).any(),
    }
    confirm_choice(LESSON, "sparse_mean", verdicts)


def test_prior_bug():
    (X, y), code = rows(Settings()), draw(prior_bug, 0).code

    def mends(old, new):
        assert old in code
        scope = {"rc": rc, "X": X, "y": y, "sigma": NOISE, "tau": SCALES[20]}
        exec(code.replace(old, new), scope)
        return np.allclose(scope["mode"], run(Settings()).posterior.mode[20])

    verdicts = {
        "`lam` must be divided by `len(y)`": mends("lam)", "lam / len(y))"),
        "`lam` must be multiplied by `len(y)`": mends("lam)", "lam * len(y))"),
        "`lam` must be `tau**2 / sigma**2`": mends("sigma**2 / tau**2", "tau**2 / sigma**2"),
        "The mode needs `rc.Lasso()`": mends("Ridge", "Lasso"),
    }
    confirm_choice(LESSON, "prior_bug", verdicts)
