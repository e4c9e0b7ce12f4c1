from functools import cache

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import regcore as rc
from lessons.logistic import LESSON
from lessons.logistic.experiment import L1_SHARES, Settings, contours, facts, run, stocks
from lessons.logistic.figures import OUTER
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves
from tests.lessons.reading import Screen


@cache
def many_factors(seed):
    return run(Settings("folds", seed=seed))


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("seed", range(3))
@proves(
    "Without a penalty there would be no best fit at all.",
    "Ridge also gives a finite fit on separable classes.",
)
def test_separable_classes_have_a_finite_fit_only_with_a_penalty(penalty, seed):
    result = run(Settings("separable", penalty, seed))
    with pytest.raises(ValueError, match="separable"):
        rc.fit(result.X, result.y, rc.ElasticNet(L1_SHARES[penalty]), 0, loss="logistic")
    assert result.fits.path.converged
    assert np.isfinite(result.fits.norm).all()
    assert (np.diff(result.fits.norm[:30]) < 0).all()


@proves(
    r"With $p \ge n - 1$, the rows are separable whatever their labels",
)
def test_any_labels_are_separable_with_one_column_fewer_than_rows():
    for seed in range(5):
        X = np.random.default_rng(seed).normal(size=(10, 9))
        with pytest.raises(ValueError, match="separable"):
            rc.fit(X, np.arange(10) % 2, rc.Lasso(), 0, loss="logistic")


@pytest.mark.parametrize("penalty", ["lasso", "elastic_net"])
@pytest.mark.parametrize("seed", range(3))
@proves(
    r"\lambda_{\max} = \frac{\max_j \big|\sum_i x_{ij}(y_i - \bar y)\big|}{n a}",
    "The intercept is not penalised, so every stock gets the base rate, and not fifty-fifty.",
)
def test_the_base_rate_is_predicted_from_lam_max_on(penalty, seed):
    result, a = run(Settings(penalty=penalty, seed=seed)), L1_SHARES[penalty]
    X, y = result.X, result.y
    assert result.lam_max == pytest.approx(np.abs(X.T @ (y - y.mean())).max() / (len(y) * a))
    assert ((result.fits.non_zero == 0) == (result.lams >= result.lam_max)).all()
    fit = rc.fit(X, y, rc.ElasticNet(a), result.lam_max, loss="logistic")
    assert fit.predict_proba(X) == pytest.approx(y.mean())


@proves(
    "and only nears the base rate",
)
def test_ridge_only_nears_the_base_rate():
    result = run(Settings(penalty="ridge"))
    assert result.fits.path.coefs.all()
    assert result.fits.probabilities[-1] == pytest.approx(result.base_rate, abs=0.01)


@pytest.mark.parametrize("penalty", L1_SHARES)
@proves(
    r"while we take their mean, so $C = 1/(n\lambda)$",
)
def test_both_columns_of_the_comparison_are_what_scikit_learn_fits(penalty):
    result = run(Settings("sklearn", penalty))
    at = result.lams.tolist().index(0.1)
    for c, fits in ((result.sklearn_c[at], result.fits), (1 / 0.1, result.copied)):
        model = LogisticRegression(
            C=c, l1_ratio=L1_SHARES[penalty], solver="saga", tol=1e-10, max_iter=10**5
        ).fit(result.X, result.y)
        assert model.coef_[0] == pytest.approx(fits.path.coefs[at], abs=1e-5)
    assert result.copied.norm[at] > 1.5 * result.fits.norm[at]


@proves(
    r"Its default is ridge at $\lambda = 1/n$.",
)
def test_the_default_of_scikit_learn_is_ridge_at_one_over_n():
    X, y = stocks(Settings())
    fit = rc.fit(X, y, rc.Ridge(), 1 / len(y), loss="logistic")
    assert LogisticRegression(tol=1e-10).fit(X, y).coef_[0] == pytest.approx(fit.coef, abs=1e-5)


@proves(
    "On the dashed lines the chance of beating the benchmark is 10% and 90%.",
)
def test_the_lines_lie_where_their_probability_is_predicted():
    path = run(Settings(penalty="ridge")).fits.path
    ends = contours(path, (OUTER[0], 0.5, OUTER[1]), 5)
    scores = np.einsum("lkej,lj->lke", ends, path.coefs) + path.intercepts[:, None, None]
    assert np.allclose(expit(scores), np.array([0.1, 0.5, 0.9])[:, None])


@pytest.mark.parametrize("seed", range(8))
@proves(
    "The dashed training curve keeps falling, but the solid curve, from cross-validation, turns up",
)
def test_validation_loss_has_an_inner_minimum_while_training_loss_only_rises(seed):
    result = many_factors(seed)
    assert result.cv.converged
    assert result.cv.mean.min() < 0.95 * result.cv.mean[[0, -1]].min()
    assert (np.diff(result.fits.loss) > -1e-12).all()


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("separable", "Every label is right"),
        ("base_rate", "each stock gets the base rate"),
        ("overconfident", "prefer a stronger penalty"),
        ("chosen", "at its lowest"),
    ],
)
def test_scenes_show_what_they_are_named_for(scene, words):
    assert words in Screen(LESSON, scene).caption


def test_the_overlapping_classes_have_an_unpenalised_fit_in_every_redraw():
    for seed in range(20):
        X, y = stocks(Settings(seed=seed))
        assert rc.fit(X, y, rc.Lasso(), 0, loss="logistic").converged


@proves(
    "Even when no stock is on the wrong side, the coefficients in the table keep climbing",
)
def test_the_predicted_scene_keeps_growing_after_every_label_is_right():
    screen = Screen(LESSON, LESSON.prediction)
    fits = run(screen.settings).fits
    norms = fits.norm[fits.wrong == 0]
    assert "no finite fit" in screen.caption
    assert norms[0] > 3 * norms[-1]


@proves(
    "The triangles gather towards the upper right, but the two kinds overlap.",
    "smaller coefficients push the dashed lines apart",
)
def test_the_opening_stocks_overlap_and_a_penalty_widens_the_doubt():
    result = run(Settings())
    assert (result.X[result.y].mean(axis=0) > result.X[~result.y].mean(axis=0) + 0.5).all()
    assert rc.fit(result.X, result.y, rc.Lasso(), 0, loss="logistic").converged
    middles = contours(result.fits.path, OUTER, 1).mean(axis=2)[result.lams < result.lam_max]
    assert (np.diff(np.linalg.norm(middles[:, 0] - middles[:, 1], axis=1)) > 0).all()


@proves("The weakest penalty here scores {{weakest:.2f}}, worse than the base rate’s {{base:.2f}}.")
def test_the_last_step_stands_at_the_lowest_point():
    result = many_factors(0)
    assert LESSON.story["choose"].settings["lam"] == facts()["best"] == result.cv.lam_min
    assert result.fits.non_zero[-1] == 0
    assert facts()["least"] < facts()["base"] < facts()["weakest"]


@proves("the separable one lies in the middle half for the size of its coefficients")
def test_the_opening_samples_are_typical():
    samples = [stocks(Settings("separable", seed=seed)) for seed in range(20)]
    sizes = [np.linalg.norm(rc.fit(*s, rc.Lasso(), 1e-4, loss="logistic").coef) for s in samples]
    for values in (sizes, [many_factors(seed).cv.mean.min() for seed in range(20)]):
        assert np.quantile(values, 0.25) <= values[0] <= np.quantile(values, 0.75)


def test_the_prediction_and_the_question_on_separable_classes():
    X, y = stocks(Settings("separable"))
    path = rc.path(X, y, rc.Lasso(), 10.0 ** -np.arange(4, 9), loss="logistic")
    gains = np.diff(np.abs(path.coefs).sum(axis=1))
    assert (path.predict(X) == y).all()
    grows = gains.min() > 1 and gains[-1] > 0.9 * gains[0]  # each tenth of λ adds as much again
    settles, stops = gains[-1] < 0.1 * gains[0], np.allclose(gains, 0)
    confirm_prediction(
        LESSON,
        "A line separates the stocks that beat the benchmark from those that lag. We fit a "
        "logistic lasso and lower λ towards zero. What do the coefficients do?",
        {
            "They grow and never settle": grows,
            "They settle at the λ = 0 fit": settles,
            "They stop once no label is wrong": stops,
        },
    )
    verdicts = {
        "β grows without limit": grows,
        "β nears a finite unpenalised fit": settles,
        "β stops once every label is right": stops,
        "Below some λ > 0 no fit exists": not path.converged,
    }
    confirm_choice(LESSON, "separable", verdicts)
