import numpy as np
import pytest

import regcore as rc
from lessons.fused_lasso import LESSON
from lessons.fused_lasso.experiment import (
    COARSE,
    STRENGTHS,
    TRUTH,
    Settings,
    facts,
    jumps,
    nile,
    run,
    sample,
)
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen


def least_errors(settings):
    """The best lasso's error, and the best with fusion at the opening L1 share."""
    X, y, truth = sample(settings)
    paths = (
        rc.path(X, y, rc.Lasso(), [0.8, 0.4, 0.2, 0.1, 0.05]),
        rc.path(X, y, rc.FusedLasso(0.2), [1, 0.5, 0.25, 0.125]),
    )
    return [((path.coefs - truth) ** 2).sum(axis=1).min() for path in paths]


@proves(
    "the lasso’s predictions do not change, while fusion now pulls together coefficients",
    "The lasso’s error does not change. The fused lasso wins in the real order",
    "Even on shuffled columns a little fusion can help",
)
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


@proves(
    "Reversing the order keeps every pair of neighbours, and changes nothing.",
)
def test_reversing_the_columns_changes_nothing():
    X, y, _ = sample(Settings())
    forward, backward = (rc.fit(Z, y, rc.FusedLasso(0.2), 1).coef for Z in (X, X[:, ::-1]))
    assert backward[::-1] == pytest.approx(forward, abs=1e-5)


@proves(
    r"A very large $\lambda_2$ forbids every jump",
    r"A very large $\lambda_1$ leaves [only the intercept]",
)
def test_each_cell_is_the_certified_fit_at_its_two_strengths():
    grid, (X, y, _) = run(Settings()), sample(Settings())
    for i, j in list(np.ndindex(grid.error.shape))[::3]:
        lam = grid.lam1[i] + grid.lam2[j]
        fit = rc.fit(X, y, rc.FusedLasso(grid.lam1[i] / lam if lam else 1), lam)
        assert fit.converged
        assert grid.coefs[i, j] == pytest.approx(fit.coef, abs=1e-6)
        assert jumps(grid.coefs[i, j]) == (np.abs(np.diff(fit.coef)) > 1e-9).sum()
        assert jumps(fit.coef) == jumps(grid.coefs[i, j])
    assert not grid.coefs[-1].any()
    assert not jumps(grid.coefs[:, -1]).any()


@proves(
    "The bottom row has no fusion, so it is the plain lasso",
)
def test_cross_validation_scores_each_pair_on_held_out_rows():
    X, y, _ = sample(Settings())
    lam, errors = COARSE[1] + COARSE[2], []
    for train, held in rc.k_folds(len(y), 4):
        fit = rc.fit(X[train], y[train], rc.FusedLasso(COARSE[1] / lam), lam)
        errors.extend((y[held] - fit.predict(X[held])) ** 2)
    grid = run(Settings(view="validated"))
    assert grid.score[1, 2] == pytest.approx(np.mean(errors))
    lasso = rc.cross_validate(X, y, rc.Lasso(), rc.k_folds(len(y), 4), COARSE)
    assert grid.score[:, 0] == pytest.approx(lasso.mean)


@proves(
    "At λ₂ = {{lam}} only one survives, after {{year:.0f}}.",
    "Fusion finds the change, and shrinks it too.",
    "The penalty goes on charging for a jump that it keeps, so it shrinks that jump.",
)
def test_the_known_nile_run_is_on_screen_and_agrees_with_the_solver():
    screen, river = Screen(LESSON, "nile"), nile()
    assert screen.row("first level") + screen.row("last level") == [1062.0, 863.9]
    assert river.levels[river.lams == 10][0, [0, -1]] == pytest.approx(
        [1062.0357, 863.8611], abs=1e-4
    )
    assert screen.row("breaks") == [1]
    assert Screen(LESSON, {"view": "nile", "lam2": 2}).row("breaks")[0] > 1
    assert [facts()[key] for key in ("year", "years", "shift")] == pytest.approx(
        [1898, 28, 1000 / 28]
    )
    fit = rc.fit(np.eye(100), river.flow, rc.FusedLasso(), 10, intercept=False)
    assert fit.coef == pytest.approx(river.levels[river.lams == 10][0], abs=1e-6)
    assert facts()["mean_drop"] - facts()["fitted_drop"] == pytest.approx(1000 / 28 + 1000 / 72)


@proves(
    r"\Big|\frac{1}{n}\sum_{i \le k} (y_i - \beta_i)\Big| \le \lambda_2",
    r"a first or last run of $\ell$ years lies $n\lambda_2/\ell$ from its mean",
)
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


@proves(
    r"\lambda_1 \sum_{j=1}^{p} |\beta_j| + \lambda_2 \sum_{j=1}^{p-1} |\beta_{j+1} - \beta_j|",
    "The coefficients 2, 0, 2, 0 have the same sizes, but their jumps add up to 6",
    r"$\lambda_2 = 0.8$ is `rc.FusedLasso(l1_ratio=0.2)` at $\lambda = 1$",
)
def test_the_penalty_charges_for_sizes_and_for_jumps():
    penalty = rc.FusedLasso(l1_ratio=0.2)
    assert penalty.value(np.array([0.0, 2, 2, 0])) == pytest.approx(0.2 * 4 + 0.8 * 4)
    assert penalty.value(np.array([2.0, 0, 2, 0])) == pytest.approx(0.2 * 4 + 0.8 * 6)
    coef = np.random.default_rng(0).normal(size=9)
    written = 0.2 * sum(abs(coef)) + 0.8 * sum(abs(coef[1:] - coef[:-1]))
    assert penalty.value(coef) == pytest.approx(written)


@proves(
    "It knows nothing of the order, and its estimates scatter.",
    "neighbours become exactly equal and pool their evidence",
    "The outer stretches settle on zero first. But the middle one shrinks too",
)
def test_the_first_steps_show_what_they_say():
    grid = run(Settings())
    lasso, column = grid.coefs[grid.best_lasso], list(grid.lam2).index(0.8)
    fits, middle = grid.coefs[:, column], TRUTH > 0
    assert np.ptp(lasso[middle]) > 1
    assert jumps(fits[0]) < jumps(grid.coefs[0, 0]) / 2
    assert grid.error[0, column] < min(grid.error[0, 0], grid.error[grid.best_lasso])
    assert fits[0].all()
    assert any(fit[middle].any() and not fit[~middle].any() for fit in fits)
    assert (np.diff(fits[:, middle].mean(axis=1)) <= 0).all()
    assert 0 < grid.error[:, column].argmin() < len(grid.lam1) - 1


@proves("the first that lies in the middle half of all twenty samples on three counts")
def test_the_opening_sample_is_typical():
    def ratio(shuffled, seed):
        X, y, truth = sample(Settings(shuffled=shuffled, seed=seed))
        lasso = ((rc.path(X, y, rc.Lasso(), STRENGTHS[:-4]).coefs - truth) ** 2).sum(axis=1).min()
        return ((rc.fit(X, y, rc.FusedLasso(0.2), 1).coef - truth) ** 2).sum() / lasso

    def chosen_error(seed):
        X, y, truth = sample(Settings(seed=seed))
        lam = rc.cross_validate(X, y, rc.Lasso(), rc.k_folds(len(y), 4), COARSE).lam_min
        return ((rc.fit(X, y, rc.Lasso(), lam).coef - truth) ** 2).sum()

    counts = np.array([[ratio(False, s), ratio(True, s), chosen_error(s)] for s in range(20)])
    low, high = np.quantile(counts, [0.25, 0.75], axis=0)
    assert ((low <= counts) & (counts <= high)).all(axis=1).argmax() == Settings().seed


@proves("A flat line costs nothing at any height, so the data choose its level.")
def test_the_prediction():
    samples = [sample(Settings(seed=seed))[:2] for seed in range(20)]
    fits = np.array([rc.fit(X, y, rc.FusedLasso(0), 1000).coef for X, y in samples])
    assert fits[:, 0] == pytest.approx([np.polyfit(X.sum(axis=1), y, 1)[0] for X, y in samples])
    confirm_prediction(
        LESSON,
        "The true coefficients are zero, then positive, then zero again. We penalise only the "
        "jumps between neighbours, and make that penalty enormous. What is left of the fit?",
        {
            "One flat level, above zero": not jumps(fits).any() and (fits > 0).all(),
            "One flat level, right at zero": (fits == 0).any(),
            "Three levels, as in the truth": (jumps(fits) == 2).any(),
        },
    )
