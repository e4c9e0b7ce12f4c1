import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import regcore as rc
from lessons.logistic import LESSON
from lessons.logistic.experiment import L1_SHARES, Settings, contours, run, stocks
from tests.lessons.reading import Screen


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("seed", range(5))
def test_separable_classes_have_a_finite_fit_only_with_a_penalty(penalty, seed):
    result = run(Settings("separable", penalty, seed))
    with pytest.raises(ValueError, match="separable"):
        rc.fit(result.X, result.y, rc.ElasticNet(L1_SHARES[penalty]), 0, loss="logistic")
    assert result.fits.path.converged
    assert np.isfinite(result.fits.norm).all()
    assert (np.diff(result.fits.norm[:30]) < 0).all()


def test_any_labels_are_separable_with_one_column_fewer_than_rows():
    for seed in range(5):
        X = np.random.default_rng(seed).normal(size=(10, 9))
        with pytest.raises(ValueError, match="separable"):
            rc.fit(X, np.arange(10) % 2, rc.Lasso(), 0, loss="logistic")


@pytest.mark.parametrize("penalty", ["lasso", "elastic_net"])
@pytest.mark.parametrize("seed", range(5))
def test_the_base_rate_is_predicted_from_lam_max_on(penalty, seed):
    result, a = run(Settings(penalty=penalty, seed=seed)), L1_SHARES[penalty]
    X, y = result.X, result.y
    assert result.lam_max == pytest.approx(np.abs(X.T @ (y - y.mean())).max() / (len(y) * a))
    assert ((result.fits.non_zero == 0) == (result.lams >= result.lam_max)).all()
    fit = rc.fit(X, y, rc.ElasticNet(a), result.lam_max, loss="logistic")
    assert fit.predict_proba(X) == pytest.approx(y.mean())


def test_ridge_only_nears_the_base_rate():
    result = run(Settings(penalty="ridge"))
    assert result.fits.path.coefs.all()
    assert result.fits.probabilities[-1] == pytest.approx(result.base_rate, abs=0.01)


@pytest.mark.parametrize("penalty", L1_SHARES)
def test_both_columns_of_the_comparison_are_what_scikit_learn_fits(penalty):
    result = run(Settings("sklearn", penalty))
    at = result.lams.tolist().index(0.1)
    for c, fits in ((result.sklearn_c[at], result.fits), (1 / 0.1, result.copied)):
        model = LogisticRegression(
            C=c, l1_ratio=L1_SHARES[penalty], solver="saga", tol=1e-10, max_iter=10**5
        ).fit(result.X, result.y)
        assert model.coef_[0] == pytest.approx(fits.path.coefs[at], abs=1e-5)
    assert result.copied.norm[at] > 1.5 * result.fits.norm[at]


def test_the_default_of_scikit_learn_is_ridge_at_one_over_n():
    X, y = stocks(Settings())
    fit = rc.fit(X, y, rc.Ridge(), 1 / len(y), loss="logistic")
    assert LogisticRegression(tol=1e-10).fit(X, y).coef_[0] == pytest.approx(fit.coef, abs=1e-5)


def test_the_lines_lie_where_their_probability_is_predicted():
    path = run(Settings(penalty="ridge")).fits.path
    ends = contours(path, (0.1, 0.5, 0.9), 5)
    scores = np.einsum("lkej,lj->lke", ends, path.coefs) + path.intercepts[:, None, None]
    assert np.allclose(expit(scores), np.array([0.1, 0.5, 0.9])[:, None])


@pytest.mark.parametrize("seed", range(8))
def test_validation_loss_has_an_inner_minimum_while_training_loss_only_rises(seed):
    result = run(Settings("folds", seed=seed))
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


def test_the_predicted_scene_keeps_growing_after_every_label_is_right():
    screen = Screen(LESSON, LESSON.prediction)
    fits = run(screen.settings).fits
    norms = fits.norm[fits.wrong == 0]
    assert "no finite fit" in screen.caption
    assert norms[0] > 3 * norms[-1]
