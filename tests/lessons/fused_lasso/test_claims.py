import numpy as np
import pytest

import regcore as rc
from lessons.fused_lasso import LESSON
from lessons.fused_lasso.experiment import COARSE, Settings, facts, jumps, nile, run, sample
from tests.lessons.reading import Screen


def least_errors(settings):
    """The best lasso's error, and the best with fusion at the opening L1 share."""
    X, y, truth = sample(settings)
    paths = (
        rc.path(X, y, rc.Lasso(), [0.8, 0.4, 0.2, 0.1, 0.05]),
        rc.path(X, y, rc.FusedLasso(0.2), [1, 0.5, 0.25, 0.125]),
    )
    return [((path.coefs - truth) ** 2).sum(axis=1).min() for path in paths]


def test_fusion_beats_the_lasso_only_in_the_real_order():
    real, shuffled = (
        np.array([least_errors(Settings(shuffled=shuffle, seed=seed)) for seed in range(20)])
        for shuffle in (False, True)
    )
    assert shuffled[:, 0] == pytest.approx(real[:, 0])
    assert (real[:, 1] < real[:, 0]).mean() >= 0.9
    assert np.median(real[:, 1] / real[:, 0]) < 0.6
    assert np.median(shuffled[:, 1] / shuffled[:, 0]) > 0.9
    assert (shuffled[:, 1] < shuffled[:, 0]).any()


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("real_order", "fusion beats the lasso"),
        ("shuffled", "the lasso does better"),
        ("flat", "flattened every jump"),
        ("zero", "Every coefficient is zero"),
        ("validated", "picks this pair"),
        ("nile", "one break is left, after 1898"),
    ],
)
def test_each_scene_shows_its_claim(scene, words):
    assert words in Screen(LESSON, scene).caption


def test_the_prediction_opens_on_one_level_that_is_not_zero():
    screen = Screen(LESSON, LESSON.prediction)
    assert screen.row("jumps")[0] == 0
    assert screen.row("non-zero")[0] == len(sample(Settings())[2])


def test_reversing_the_columns_changes_nothing():
    X, y, _ = sample(Settings())
    forward, backward = (rc.fit(Z, y, rc.FusedLasso(0.2), 1).coef for Z in (X, X[:, ::-1]))
    assert backward[::-1] == pytest.approx(forward, abs=1e-5)


def test_a_run_between_lower_neighbours_moves_twice_as_far():
    end, middle = (
        9 - rc.FusedLasso().prox(np.repeat(levels, 4), 2).max()
        for levels in ([9.0, 0, 0], [0, 9.0, 0])
    )
    assert (end, middle) == pytest.approx((0.5, 1))


def test_each_cell_is_the_certified_fit_at_its_two_strengths():
    grid, (X, y, _) = run(Settings()), sample(Settings())
    for i, j in np.ndindex(grid.error.shape):
        lam = grid.lam1[i] + grid.lam2[j]
        fit = rc.fit(X, y, rc.FusedLasso(grid.lam1[i] / lam if lam else 1), lam)
        assert fit.converged
        assert grid.coefs[i, j] == pytest.approx(fit.coef, abs=1e-6)
        assert jumps(grid.coefs[i, j]) == (np.abs(np.diff(fit.coef)) > 1e-9).sum()
        assert jumps(fit.coef) == jumps(grid.coefs[i, j])
    assert not grid.coefs[-1].any()
    assert not jumps(grid.coefs[:, -1]).any()


def test_cross_validation_scores_each_pair_on_held_out_rows():
    X, y, _ = sample(Settings())
    lam, errors = COARSE[1] + COARSE[2], []
    for train, held in rc.k_folds(len(y), 4):
        fit = rc.fit(X[train], y[train], rc.FusedLasso(COARSE[1] / lam), lam)
        errors.extend((y[held] - fit.predict(X[held])) ** 2)
    assert run(Settings(view="validated")).score[1, 2] == pytest.approx(np.mean(errors))


def test_the_known_nile_run_is_on_screen_and_agrees_with_the_solver():
    screen, river = Screen(LESSON, "nile"), nile()
    assert screen.row("first level") + screen.row("last level") == [1062.0357, 863.8611]
    fit = rc.fit(np.eye(100), river.flow, rc.FusedLasso(), 10, intercept=False)
    assert fit.coef == pytest.approx(river.levels[river.lams == 10][0], abs=1e-6)
    assert facts()["mean_drop"] - facts()["fitted_drop"] == pytest.approx(1000 / 28 + 1000 / 72)


def test_breaks_open_only_at_the_walls_and_end_runs_leave_their_means():
    river = nile()
    reach = np.abs(river.pull[:, :-1]) / river.lams[:, None]
    broken = river.breaks.any(axis=1)
    assert reach.max() <= 1 + 1e-9
    assert reach[river.breaks] == pytest.approx(1)
    assert reach[~broken].max() < 1
    assert river.levels[~broken] == pytest.approx(river.flow.mean())
    for mean, end, breaks in zip(
        river.end_means(), (0, -1), (river.breaks, river.breaks[:, ::-1]), strict=True
    ):
        shift = 100 * river.lams / (breaks.argmax(axis=1) + 1)
        assert np.abs(mean - river.levels[:, end]) == pytest.approx(shift * broken, abs=1e-8)


def test_fusing_comes_before_thresholding():
    y, fuse = np.array([3.0, -1, 2, 0.5]), rc.FusedLasso().prox
    fit = rc.fit(np.eye(4), y, rc.FusedLasso(0.5), 0.4, intercept=False)
    assert rc.soft_threshold(fuse(y, 0.8), 0.8) == pytest.approx(fit.coef, abs=1e-7)
    assert fuse(rc.soft_threshold(y, 0.8), 0.8) != pytest.approx(fit.coef, abs=0.01)
