from itertools import islice

import numpy as np
import pytest

import regcore as rc
from lessons.kit import Text
from lessons.proximal import LESSON
from lessons.proximal import experiment as ex
from tests.lessons.reading import Screen

SEEDS = range(20)


def problem():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 6))
    return X, X @ [2, -1, 0, 0, 1, 0] + rng.normal(size=50)


def solve(*arguments, **keywords):
    return next(islice(rc.proximal_gradient(*arguments, **keywords), 400, None))


@pytest.mark.parametrize("name", ex.PENALTIES)
def test_value_and_prox_are_enough_and_the_moves_cancel_at_the_optimum(name):
    (X, y), known = problem(), ex.penalty_of(name, 6)

    class Bare(rc.Penalty):
        def value(self, coef):
            return known.value(coef)

        def prox(self, point, step):
            return known.prox(point, step)

    state, best = solve(X, y, Bare(), 0.3), rc.fit(X, y, known, 0.3, intercept=False).coef
    assert state.coef == pytest.approx(best, abs=1e-6)
    assert rc.fit(X, y, Bare(), 0.3, intercept=False).coef == pytest.approx(best, abs=1e-6)
    assert state.coef == pytest.approx(state.origin)
    assert np.abs(state.moved - state.origin).max() > 0.01


def test_each_prox_does_what_its_caption_says():
    v, cut = np.array(ex.POINT), ex.THRESHOLDS[:, None]
    out = {name: ex.proxes(name, v[None])[:, 0] for name in ex.PENALTIES}
    assert out["lasso"] == pytest.approx(np.sign(v) * np.maximum(np.abs(v) - cut, 0))
    assert out["ridge"] == pytest.approx(v / (1 + cut))
    assert out["non_negative"] == pytest.approx(np.maximum(v - cut, 0))
    lengths = np.linalg.norm(out["group"].reshape(-1, 3, 3), axis=2)
    assert lengths == pytest.approx(np.maximum(lengths[0] - cut * np.sqrt(3), 0))
    assert out["fused"].sum(axis=1) == pytest.approx(v.sum())
    assert (np.diff(out["fused"][-1]) == 0).sum() >= 4


def test_step_limits_and_momentum():
    for seed in SEEDS:
        run = ex.race(0.01, seed, np.array([1, 1.9, 2.1]))
        (ista, fista), (long_ista, long_fista), too_long = run.excess[..., -1]
        assert not run.rises[:2, 0].any()
        assert fista < long_ista < ista
        assert run.rises[0, 1] > 0
        assert min(long_fista, *too_long) > run.excess[0, 0, 0]


def test_limits_are_not_cliffs_and_a_large_lam_is_easy():
    easy = [ex.race(1, seed, np.array([1.2])).excess[0, :, -1] for seed in SEEDS]
    assert np.max(easy) < 1e-3
    assert not ex.race(100, 0, np.array([2.2])).rises.any()


def test_small_batches_are_noisy_and_dense_and_a_shrinking_step_only_calms_them():
    steady = [ex.stream(False, seed, np.array([4, 256])) for seed in SEEDS]
    slowing = [ex.stream(True, seed, np.array([4])) for seed in SEEDS]
    for run in steady + slowing:
        assert np.count_nonzero(run.coefs[0, -1]) > np.count_nonzero(run.best)
    small, large = np.mean([run.distance for run in steady], axis=0)
    assert large < small / 4
    assert np.mean([run.distance for run in slowing]) < 0.7 * small
    assert np.mean([np.count_nonzero(run.coefs[1, -1]) for run in steady]) < 5


def test_thresholding_by_lam_solves_another_lasso():
    class Unscaled(rc.Penalty):
        def value(self, coef):
            return np.abs(coef).sum()

        def prox(self, point, step):
            return rc.soft_threshold(point, 0.05)

    X, y = problem()
    other = rc.fit(X, y, rc.Lasso(), 0.05 / 0.1, intercept=False).coef
    assert other.any()
    assert solve(X, y, Unscaled(), 0.05, step=0.1).coef == pytest.approx(other, abs=1e-6)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("cancel", "all but undoes"),
        ("swap", "3 of 9"),
        ("momentum", "FISTA ends ahead, though"),
        ("too_long", "both end worse"),
        ("stream", "noisy gradient"),
    ],
)
def test_scenes_show_their_claims(scene, words):
    assert words in Screen(LESSON, scene).caption


def test_the_new_penalty_is_in_the_prose():
    assert "class NonNegativeLasso(Penalty)" in Text("proximal")("derivation", **LESSON.facts())


def test_a_step_of_one_over_l_is_too_long_for_small_batches():
    X, y = problem()
    for seed in SEEDS:
        draws = np.random.default_rng(seed).integers(len(y), size=(100, 1))
        batches = ((X[rows], y[rows]) for rows in draws)
        *_, last = rc.online_proximal(batches, rc.Lasso(), 0.1, step=1 / rc.lipschitz(X))
        assert np.linalg.norm(last.coef) > 100


def test_the_predicted_scene_has_more_non_zeros_than_the_full_fit():
    online, full = Screen(LESSON, LESSON.prediction).row("non-zero")
    assert online > full
