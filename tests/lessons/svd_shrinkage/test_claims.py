import numpy as np
import pytest

import regcore as rc
from lessons.svd_shrinkage import LESSON
from lessons.svd_shrinkage.experiment import Settings, facts, run
from regcore.data import linear_sample, load
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in

EVERY = [Settings("diabetes"), Settings("four_rows"), *(Settings(seed=seed) for seed in range(5))]


@pytest.mark.parametrize("settings", EVERY)
@proves(
    "The smaller d is, the less ridge keeps.",
    "the *length* of β always falls",
    "watch the count slide smoothly from 2 towards 0",
    "it falls towards one as λ grows",
)
def test_weak_directions_shrink_most_and_everything_falls_with_lam(settings):
    result = run(settings)
    assert (np.diff(result.shrinkage.factors[1:], axis=1) < 0).all()
    for falling in (result.norm, result.shrinkage.df, result.shrinkage.condition):
        assert (np.diff(falling) < 0).all()
    assert result.shrinkage.df[-1] < 0.02
    assert result.shrinkage.df[0] == len(result.names)
    assert result.shrinkage.condition[-1] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("settings", EVERY)
@proves("ridge squeezes each circle inwards to a blue dot, then predicts with the least-squares")
def test_ridge_predicts_as_least_squares_does_on_the_squeezed_rows(settings):
    result = run(settings)
    V, kept = result.shrinkage.directions.T, result.shrinkage.factors[70]
    squeezed = result.X @ V * kept @ V.T
    assert squeezed @ result.coefs[0] == pytest.approx(result.X @ result.coefs[70])


@proves(
    "So {{flips}} lines, the coloured ones, cross zero",
    "{{flips}} of the {{columns}} change sign.",
)
def test_five_of_ten_diabetes_coefficients_change_sign_and_some_grow():
    assert (facts()["flips"], facts()["columns"]) == (5, 10)
    assert run(Settings("diabetes")).grown.any()
    assert "the sign has changed" in Screen(LESSON, "sign_changes").caption


@proves("every prediction is the mean of $y$")
def test_predictions_tend_to_the_training_mean():
    diabetes = load("diabetes")
    fit = rc.fit(diabetes.X, diabetes.y, rc.Ridge(), 1e8, standardize=True)
    assert fit.predict(diabetes.X) == pytest.approx(diabetes.y.mean(), abs=1e-4)
    assert "from the training mean" in Screen(LESSON, "mean_only").caption


@proves("so the two bars are nearly equal. At 0.99, almost nothing is left of the weak direction.")
def test_unrelated_factors_shrink_about_equally():
    strongest, weakest = (
        Screen(LESSON, {"story": 4, "correlation": 0}).row(f"kept of {w}")[1]
        for w in ("strongest", "weakest")
    )
    assert strongest - weakest < 0.1
    assert Screen(LESSON, {"story": 4, "correlation": 0.99}).row("kept of weakest")[1] < 0.05


@proves(r"least squares has variance $\sigma^2/d_j^2$ along $v_j$")
def test_least_squares_is_noisiest_along_weak_directions():
    X, rng = linear_sample(40, [0, 0], correlation=0.9).X, np.random.default_rng(0)
    shrinkage = rc.svd_shrinkage(X, [0])
    coefs = np.array([rc.fit(X, rng.normal(size=40), rc.Ridge(), 0).coef for _ in range(600)])
    variance = (coefs @ shrinkage.directions.T).var(axis=0)
    assert variance == pytest.approx(1 / shrinkage.singular_values**2, rel=0.15)


@pytest.mark.parametrize(
    ("alpha", "known"), [(0, (-1.995, 4)), (0.1, (0.98715, 0.99317)), (1, (0.89083, 0.89146))]
)
@proves("Least squares gives them large coefficients of opposite signs")
def test_the_four_row_example_is_on_screen(alpha, known):
    screen = Screen(LESSON, {"data": "four_rows", "lam": alpha / 4})
    assert (screen.row("β₁")[1], screen.row("β₂")[1]) == known


@proves("Choose a higher correlation, and it gets thinner")
def test_correlation_thins_the_cloud():
    widths = [np.linalg.svd(run(Settings(correlation=r)).X)[1][-1] for r in (0, 0.5, 0.9, 0.99)]
    assert (np.diff(widths) < 0).all()


@proves(
    "Under least squares they tend to seesaw, one rising as the other falls.",
    "Ridge’s are much steadier.",
    "the weak direction’s share at λ = {{lam}} runs from {{least:.0%}} to {{most:.0%}}",
)
def test_new_samples():
    results = [run(Settings(seed=seed)) for seed in range(20)]
    at = list(results[0].lams).index(facts()["lam"])
    plain, ridge = (np.array([result.coefs[i] for result in results]) for i in (0, at))
    assert np.corrcoef(plain.T)[0, 1] < -0.7
    assert (ridge.std(axis=0) < plain.std(axis=0) / 2).all()
    weakest = [result.shrinkage.factors[at, -1] for result in results]
    assert (min(weakest), max(weakest)) == pytest.approx((facts()["least"], facts()["most"]))


@proves(
    "With n rows, ridge keeps the share **d² / (d² + nλ)** of a direction.",
    "{{weak_d:.3g}}² / ({{weak_d:.3g}}² + {{shift}}) = **{{weak:.0%}}**",
    "At λ = {{lam}}, ridge uses only {{df:.2f}}",
)
def test_the_shares_can_be_worked_by_hand_from_the_screen():
    screen, told = Screen(LESSON, {"story": 7}), facts()
    panel, lam = screen.stage.panels[1], screen.sliders["lam"]
    [n] = numbers_in(panel.title)
    d = np.array([numbers_in(tick)[0] for tick in panel.x.ticks.values()])
    shares = d**2 / (d**2 + n * lam)
    shown = [screen.row(f"kept of {which}")[1] for which in ("strongest", "weakest")]
    assert shown == pytest.approx(shares, abs=2e-3)
    assert screen.row("n × λ")[1] == n * lam == told["shift"]
    assert d == pytest.approx([told["strong_d"], told["weak_d"]], rel=5e-3)
    assert [told["strong"], told["weak"], told["df"]] == pytest.approx([*shown, sum(shown)], 2e-3)


def test_no_caption_on_the_opening_data_gives_the_prediction_away():
    screen = Screen(LESSON)
    for position in range(len(screen.stage.sliders[0].values)):
        screen.frame = {"lam": position}
        assert "grew" not in screen.caption
        assert "sign" not in screen.caption
