import numpy as np
import pytest

import regcore as rc
from lessons.why_regularize import LESSON
from lessons.why_regularize import experiment as ex
from lessons.why_regularize.experiment import Settings
from lessons.why_regularize.facts import facts
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen


@proves(
    "Ridge prefers two modest ones.",
    "the number of sign changes falls from {{flips}} to {{calm_flips}}",
)
def test_least_squares_flips_where_ridge_holds():
    runs = [ex.windows(Settings(seed=seed)) for seed in range(20)]
    at = list(ex.WINDOW_LAMS).index(Screen(LESSON).sliders["lam"])
    flips = np.mean([run.flips for run in runs], axis=0)
    assert flips[0] > 5 * flips[at]
    assert all(run.swing[0] > 2 * run.swing[at] for run in runs)
    assert Screen(LESSON).row("sign changes") == [facts()["flips"], facts()["calm_flips"]]
    assert facts()["flips"] > facts()["calm_flips"]
    assert "lowers them" in Screen(LESSON).caption


@proves("As λ grows huge the loadings vanish, and every prediction is the average return.")
def test_the_ends_of_lam_are_least_squares_and_the_mean():
    days, coefs = ex.fund(ex.STARTS + ex.WINDOW, 0.95, 0), ex.windows(Settings(seed=0)).coefs
    X, y = days.X[7 : 7 + ex.WINDOW], days.y[7 : 7 + ex.WINDOW]
    assert coefs[0, 7] == pytest.approx(np.linalg.lstsq(X - X.mean(axis=0), y)[0])
    for penalty in (rc.Ridge(), rc.Lasso()):
        assert rc.fit(X, y, penalty, 1e9).predict(X) == pytest.approx(y.mean(), abs=1e-6)


@proves(
    "The dashed training error only rises, so it cannot find this λ.",
    "the bias costs more than the variance saves",
)
@pytest.mark.parametrize("r", [0, 0.72, 0.95, 0.997])
def test_redraws(r):
    split = ex.redraws(Settings("redraws", r))
    value, quality = split.coefs[:, 0, :2].T
    assert np.var(value - quality) / 2 == pytest.approx(1 / (ex.WINDOW * (1 - r)), rel=0.4)
    assert np.var(value + quality) / 2 == pytest.approx(1 / (ex.WINDOW * (1 + r)), rel=0.4)
    assert split.test_error == pytest.approx(split.bias2 + split.variance + ex.NOISE**2)
    assert (np.diff(split.training_errors, axis=1) > 0).all()
    assert (np.diff(split.variance[:40]) < 0).all()
    assert split.bias2[-1] > 20 * split.bias2[0]
    assert split.test_error[1] < split.test_error[0] < split.test_error[-1]
    assert ex.REDRAWS / 2 < ex.wins(split)[split.test_error.argmin()] < ex.REDRAWS


def test_the_redraw_scenes_show_the_best_lam_and_too_large_a_one():
    assert "lowest expected test error" in Screen(LESSON, "redraws").caption
    assert "adds more bias²" in Screen(LESSON, "too_much").caption


@proves("Ridge loses when least squares happens to land near the truth.")
def test_ridge_wins_most_samples_and_loses_where_least_squares_is_near_the_truth():
    split = ex.redraws(Settings("redraws"))
    best = split.test_error.argmin()
    plain, ridge = split.test_errors[:, 0], split.test_errors[:, best]
    assert np.median(plain[ridge > plain]) < np.quantile(plain, 0.25)
    wins = (ridge < plain).sum()
    assert f"in {wins} of {ex.REDRAWS} samples" in Screen(LESSON, LESSON.prediction).caption
    confirm_prediction(
        LESSON,
        "Least squares is right on average. Ridge pulls this fund’s loadings towards zero, with "
        "the λ that is best on average. We fit both to many samples. Which predicts new days "
        "better?",
        {
            "Ridge in most samples, least squares in the rest": ex.REDRAWS / 2 < wins < ex.REDRAWS,
            "Ridge in every sample, since its λ is the best one": wins == ex.REDRAWS,
            "Least squares in most samples, ridge in the rest": wins < ex.REDRAWS / 2,
        },
    )


@proves("its largest eigenvalue over its smallest, here $(1+r)/(1-r)$")
def test_a_moderate_correlation_gives_a_small_condition_number():
    assert Screen(LESSON, "moderate").row("condition number") == [1, 6.1]
    assert Screen(LESSON, "twins").row("condition number")[1] > 600 > ex.condition(0.996)
    for r in ex.CORRELATIONS:
        assert ex.condition(r) == pytest.approx(np.linalg.cond([[1, r], [r, 1]]))
        assert ex.inflation(r) == pytest.approx(np.linalg.inv([[1, r], [r, 1]])[0, 0])


@proves("least squares makes it negative in {{chance:.0%}} of samples")
@pytest.mark.parametrize(("r", "n"), [(0, 20), (0.72, 60), (0.95, 60)])
def test_the_chance_of_a_wrong_sign_matches_a_simulation(r, n):
    days = ex.fund(n * 2000, r, 0)
    X, y = days.X.reshape(-1, n, 5), days.y.reshape(-1, n, 1)
    coefs = np.linalg.pinv(X - X.mean(axis=1, keepdims=True)) @ y
    chance = ex.wrong_sign(np.array([r]), np.array([n])).item()
    assert (coefs[:, 1] < 0).mean() == pytest.approx(chance, abs=0.03)
    assert (chance == facts()["chance"]) == (r == facts()["r"])


@proves("Flips at {{moderate}} owe much to a short window and a weak signal")
def test_flips_at_a_moderate_correlation_need_a_short_window_and_a_weak_signal():
    assert facts()["moderate_chance"] > facts()["unrelated"] > 0.05
    assert ex.wrong_sign(np.array([0.72]), np.array([1000])) < 1e-4
    assert ex.wrong_sign(np.array([0.72]), np.array([ex.WINDOW]), loading=1) < 1e-4


@proves("it can even be zero, for a fit that predicts badly")
def test_with_more_columns_than_rows_least_squares_interpolates_and_the_lasso_predicts():
    runs, at = [ex.wide(seed) for seed in range(20)], list(ex.WIDE_LAMS).index(0.2)
    for run in runs:
        assert run["least_squares"].training[0] < 1e-20
        assert run["lasso"].non_zero[at] < ex.WIDE_ROWS < run["ridge"].non_zero[at]
        assert (np.diff(run["lasso"].training) >= -1e-12).all()
    test = {name: np.mean([run[name].test for run in runs], axis=0) for name in runs[0]}
    assert test["lasso"][at] < test["ridge"][at] < test["least_squares"][0]
