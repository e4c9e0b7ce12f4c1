import numpy as np
import pytest

from lessons.why_regularize import LESSON
from lessons.why_regularize import experiment as ex
from lessons.why_regularize.experiment import Settings
from lessons.why_regularize.facts import facts
from regcore.data import FACTORS
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen


@proves(
    "Value, quality and momentum (a recent rise in price) help.",
    "Size and “low vol” (calm prices) do nothing.",
)
def test_three_factors_help():
    days = ex.fund(20_000, 0.95, 0)
    assert np.linalg.lstsq(days.X, days.y)[0] == pytest.approx(ex.TRUTH, abs=0.06)
    assert list(FACTORS[:3]) == ["value", "quality", "momentum"]
    assert list(np.sign(ex.TRUTH)) == [1, 1, 1, 0, 0]


@proves("their grey bars leap about, and sometimes point the wrong way")
def test_both_estimates_take_both_signs():
    pair = ex.windows(Settings()).coefs[0, :, :2]
    assert (pair.min(axis=0) < 0).all()
    assert (pair.max(axis=0) > 2 * ex.TRUTH[:2]).all()


@proves(
    "the dots hug a line: when value is high, so is quality",
    "Now there are days when only one factor is high",
)
def test_only_uncorrelated_factors_part_company():
    def apart(r):
        X = ex.window_rows(Settings(correlation=r))[0][ex.windows(Settings(correlation=r)).worst]
        return np.sum((X[:, :2].max(axis=1) > 1) & (X[:, :2].min(axis=1) < 0))

    assert apart(0.95) == 0
    assert apart(0) >= 3


@proves(
    "they move like a see-saw: when one takes too much credit, the other gives it back",
    "Choose a correlation of 0, and the see-saw stops.",
)
def test_the_see_saw_needs_correlation():
    def link(r, seed):
        return np.corrcoef(ex.windows(Settings(correlation=r, seed=seed)).coefs[0, :, :2].T)[0, 1]

    assert np.median([link(0.95, seed) for seed in range(10)]) < -0.9
    assert abs(np.mean([link(0, seed) for seed in range(10)])) < 0.3
    assert link(0.95, Settings().seed) < -0.85
    assert link(0, Settings().seed) > -0.5


@proves(
    "scatter widely but centre on the truth",
    "The blue ridge dots huddle together, but drift away from the truth, towards zero.",
)
def test_ridge_trades_scatter_for_bias():
    pair = ex.redraws(Settings()).coefs[..., :2]
    centre, spread = pair.mean(axis=0), pair.std(axis=0)
    assert (np.abs(centre[0] - ex.TRUTH[:2]) < 3 * spread[0] / np.sqrt(ex.REDRAWS)).all()
    assert (np.diff(spread, axis=0) < 0).all()
    assert (np.diff(centre.sum(axis=1)) < 0).all()
    assert centre[-1] == pytest.approx([0, 0], abs=0.01)


@proves(
    "it falls from {{plain_error:.2f}} to {{best_error:.2f}}",
    "A little bias buys a larger drop in variance.",
)
def test_the_last_step_quotes_its_screen():
    screen, f = Screen(LESSON, {"story": 7, "lam": facts()["best"]}), facts()
    shown = screen.row("expected test error")
    assert shown == pytest.approx([f["plain_error"], f["best_error"]], abs=1e-3)
    assert 0 < f["best_bias2"] < f["plain_variance"] - f["best_variance"]


@proves(
    "Of 40 simulated funds, we show the first whose swings and sign changes (and"
    " errors with many columns) are in the middle half."
)
def test_the_opening_sample_is_typical():
    def traits(seed):
        run, wide = ex.windows(Settings(seed=seed)), ex.wide(seed)
        lasso = wide["lasso"].test[list(ex.WIDE_LAMS).index(0.2)]
        return run.flips[0], run.swing[0], wide["least_squares"].test[0], lasso

    table = np.array([traits(seed) for seed in range(40)])
    low, high = np.quantile(table, [0.25, 0.75], axis=0)
    assert ((low <= table) & (table <= high)).all(axis=1).argmax() == Settings().seed
