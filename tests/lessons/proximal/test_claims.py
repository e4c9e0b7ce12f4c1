from functools import cache
from itertools import islice

import numpy as np
import pytest

import regcore as rc
from lessons.kit import Text
from lessons.proximal import LESSON
from lessons.proximal import experiment as ex
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen

SEEDS = range(20)


@cache
def online_run(seed):
    return ex.stream(False, seed, np.array([4, 256]))


def problem():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 6))
    return X, X @ [2, -1, 0, 0, 1, 0] + rng.normal(size=50)


def solve(*arguments, **keywords):
    return next(islice(rc.proximal_gradient(*arguments, **keywords), 400, None))


@pytest.mark.parametrize("name", ex.PENALTIES)
@proves("so a new penalty needs only a new prox", "So one method serves all these penalties")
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


@proves(
    "The lasso takes the same amount off every bar, stopping at zero.",
    "Ridge keeps the same share of each. The group lasso drops whole groups at once.",
    r"divides every entry of $v$ by $1 + \kappa$",
    r"shortens each group, seen as a vector, by $\kappa\sqrt{\text{size}}$, stopping at zero",
    r"subtracts $\kappa$ from each entry, and sets any negative result to zero",
    "draws neighbours together into flat runs",
)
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


@proves(
    "At 1.5/L the gold line shoots off the top.",
    "Slide the step to 2.1/L, and the dashed line follows it.",
    r"its objective never rises, for any $0 < \eta < 2/L$",
    "its objective can rise on the way",
)
def test_step_limits_and_momentum():
    for seed in SEEDS:
        run = ex.race(0.01, seed, np.array([1, 1.9, 2.1, 1.5]))
        (ista, fista), (long_ista, long_fista), too_long, between = run.excess[..., -1]
        assert not run.rises[:2, 0].any()
        assert fista < long_ista < ista
        assert run.rises[0, 1] > 0
        assert min(long_fista, *too_long, between[1]) > run.excess[0, 0, 0]
        assert between[0] < ista


@proves(
    "FISTA often survives a little beyond $1/L$.",
    "a solver that starts at zero never moves, whatever its step",
    r"At a large $\lambda$ both soon finish.",
)
def test_limits_are_not_cliffs_and_a_large_lam_is_easy():
    easy = [ex.race(1, seed, np.array([1.2])).excess[0, :, -1] for seed in SEEDS]
    assert np.max(easy) < 1e-3
    assert not ex.race(100, 0, np.array([2.2])).rises.any()


@proves("Shrinking the step as you go calms the noise. It does not restore the zeros")
def test_small_batches_are_noisy_and_dense_and_a_shrinking_step_only_calms_them():
    steady = [online_run(seed) for seed in SEEDS]
    slowing = [ex.stream(True, seed, np.array([4])) for seed in SEEDS]
    for run in steady + slowing:
        assert np.count_nonzero(run.coefs[0, -1]) > np.count_nonzero(run.best)
    small, large = np.mean([run.distance for run in steady], axis=0)
    assert large < small / 4
    assert np.mean([run.distance for run in slowing]) < 0.7 * small
    assert np.mean([np.count_nonzero(run.coefs[1, -1]) for run in steady]) < 5


@proves(r"the loop still converges, but to the lasso at $\lambda/\eta$")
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


@proves("Small batches may need a step well below $1/L$.")
def test_a_step_of_one_over_l_is_too_long_for_small_batches():
    X, y = problem()
    for seed in SEEDS:
        draws = np.random.default_rng(seed).integers(len(y), size=(100, 1))
        batches = ((X[rows], y[rows]) for rows in draws)
        *_, last = rc.online_proximal(batches, rc.Lasso(), 0.1, step=1 / rc.lipschitz(X))
        assert np.linalg.norm(last.coef) > 100


@proves("The noise often pushes a coefficient further than the threshold can pull it back")
def test_the_prediction():
    runs = [online_run(seed) for seed in SEEDS]
    online, full = np.array([(run.coefs[0, -1] != 0, run.best != 0) for run in runs]).swapaxes(0, 1)
    assert (ex.STREAM_ROWS, ex.UPDATES, full[0].sum(), full[0].size) == (1000, 200, 3, 12)
    assert Screen(LESSON, LESSON.prediction).row("non-zero") == [online[0].sum(), 3]
    confirm_prediction(
        LESSON,
        "A lasso fitted to 1,000 rows at once keeps 3 of its 12 coefficients. We fit it again at "
        "the same λ, but each of 200 updates looks at just four random rows before it "
        "soft-thresholds. What do we usually find after the last update?",
        {
            "More coefficients are non-zero": np.mean(online.sum(1) > full.sum(1)) > 0.5,
            "Fewer coefficients are non-zero": np.mean(online.sum(1) < full.sum(1)) > 0.5,
            "The same three are non-zero": np.mean((online == full).all(1)) > 0.5,
        },
    )


@proves("count of non-zero coefficients both lie in the middle 80%")
def test_the_opening_samples_are_typical():
    leads = [ex.race(0.01, seed, np.ones(1)).catch_up for seed in SEEDS]
    counts = [np.count_nonzero(online_run(s).coefs[0, -1]) for s in SEEDS]
    for values in leads, counts:
        low, high = np.percentile(values, [10, 90])
        assert low <= values[ex.Settings().seed] <= high
