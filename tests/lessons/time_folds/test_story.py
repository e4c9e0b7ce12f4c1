"""The story, the formulas and the prediction, against independent computations."""

import numpy as np
import pytest

import regcore as rc
from lessons.time_folds import LESSON
from lessons.time_folds.experiment import Settings, price, setup
from lessons.time_folds.experiment.choosing import choose, compare
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen


def screen_of(step, **more):
    return Screen(LESSON, LESSON.story[step].query | more)


@pytest.fixture(scope="module")
def noise_scores():
    """The best R² of shuffled, forward and purged folds, for seeds 0 to 99."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setup, "TYPICAL_NOISE", 0)
        runs = [compare(Settings(data="noise", seed=seed)) for seed in range(100)]
    return np.array([[v.r2.max() for v in run.schemes.values()] for run in runs])


@proves("the percentage change in its price over the next {{horizon}} days")
def test_the_label_is_the_return_over_the_gold_stretch(capsys):
    screen, prices = screen_of("label", today="30"), price.prices()
    [shown] = screen.row("today’s label, in %")
    assert prices[30] * (1 + shown / 100) == pytest.approx(prices[50], abs=0.06)
    exec(LESSON.snippet(screen.settings, screen.sliders), {})
    assert f"{shown:.1f}%" in capsys.readouterr().out


@proves(
    r"t + h \le T",
    "With labels of {{horizon}} days, you must drop the last {{gap}} days.",
    "Day 80’s label matures on day 100, just in time, so we may use it.",
)
def test_purging_keeps_exactly_the_matured_labels():
    for h in (1, 7, 20):
        [(train, held)] = rc.time_folds(np.arange(110), 1, h, test_size=10)
        assert held[0] == 100
        assert list(train) == [t for t in range(100) if t + h <= 100]
    gap = LESSON.facts()["gap"]
    leaks = [screen_of("purge", gap=str(g)).row("leaking labels") for g in (gap - 1, gap)]
    assert leaks == [[1], [0]]


@proves("it nearly always has a blue day right beside it", "In the purged lane, they never meet.")
def test_who_stands_beside_a_validation_day():
    beside = {}
    for name, scheme in compare(screen_of("shuffle").settings).schemes.items():
        train, held = scheme.folds[-1]
        beside[name] = np.isin(held - 1, train) | np.isin(held + 1, train)
    assert beside["shuffled"].mean() > 0.9
    assert (beside["forward"].sum(), beside["purged"].sum()) == (1, 0)


@proves(
    "The purged curve never shows any skill, which is the truth.",
    "of 100 samples, its three best scores lie nearest to the medians",
)
def test_the_sample_of_noise_is_typical(noise_scores):
    typical = np.abs(noise_scores - np.median(noise_scores, axis=0)).sum(axis=1).argmin()
    shown = Screen(LESSON, {"view": "compare", "data": "noise", "lam": "0.025"}).row("best R²")
    assert shown == pytest.approx(noise_scores[typical], abs=0.00051)
    assert shown[2] <= 0


@proves("Shuffling puts a held-back day’s neighbours in training, and the fit memorises them.")
def test_the_prediction(noise_scores):
    shuffled = noise_scores[:, 0]
    confirm_prediction(
        LESSON,
        "Our predictors change slowly and predict nothing. Each day’s label is the return over the"
        " next 20 days. We shuffle the days into five folds. What validation R² does the best λ"
        " report?",
        {
            "Well above zero, as if the skill were real": np.mean(shuffled > 0.2) > 0.95,
            "About zero, as there is nothing to find": np.any(np.abs(shuffled) < 0.1),
            "Well below zero, as the fit chases noise": np.any(shuffled < -0.1),
        },
    )


@proves(
    r"\text{SE} = \sqrt{\frac{\sum_k (e_k - \bar e)^2}{K(K-1)}}",
    r"R^2 = 1 - \bar e / \bar e_0",
    "The diamond is the largest λ whose error is within one SE of that",
)
def test_the_scores_follow_their_formulas():
    result, said = choose(Settings()), LESSON.facts()
    X, y, validation = result.study.data.X, result.study.data.y, result.validation
    errors, plain = [], []
    for old, new in validation.folds:
        fit = rc.fit(X[old], y[old], rc.Ridge(), said["best"], standardize=True, impute=True)
        errors.append(np.mean((y[new] - fit.predict(X[new])) ** 2))
        plain.append(np.mean((y[new] - y[old].mean()) ** 2))
    mean = np.mean(errors)
    se, r2 = np.sqrt(np.sum((errors - mean) ** 2) / (5 * 4)), 1 - mean / np.mean(plain)
    screen = screen_of("test")
    assert screen.sliders["lam"] == said["best"]
    assert screen.row("its SE")[0] == pytest.approx(se, abs=0.00051)
    assert (said["least"], said["panel_proper"]) == pytest.approx((mean, r2))
    assert screen.row("λ")[1] == validation.cv.lams[validation.cv.mean <= mean + se].max()


@pytest.mark.parametrize("data", ["noise", "macro"])
def test_the_marker_for_lam_stays_in_its_plot(data):
    for seed, window in ((0, "rolling"), (8, "expanding"), (8, "rolling")):
        screen = Screen(LESSON, {"data": data, "seed": str(seed), "window": window})
        axis, errors = screen.stage.panels[1].y, choose(screen.settings).validation.cv.mean
        assert axis.low < errors.min() < errors.max() < axis.high
