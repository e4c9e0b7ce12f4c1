import numpy as np
import pytest
import statsmodels.api as sm

import regcore as rc
from lessons.correlated_factors import LESSON
from lessons.correlated_factors import experiment as ex
from regcore.data import load, standardized
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen


@pytest.mark.parametrize("change", ["none", "duplicate", "constant", "rescaled", "wide"])
@pytest.mark.parametrize("correlation", [0, 0.5, 0.95, 0.99])
@proves("Every split is equally good")
def test_every_lasso_on_screen_is_optimal(change, correlation):
    for seed in range(5):
        result = ex.paths(ex.Settings(change=change, correlation=correlation, seed=seed))
        for lam, coef in zip(result.lams[::6], result.traces["lasso"].coefs[::6], strict=True):
            assert rc.diagnose(
                result.X, result.y, rc.Lasso(), lam, coef * result.splits
            ).optimal.all()


@proves(
    "yet the lasso’s training error never changes",
    "The elastic net always gives the twins the same coefficient.",
)
def test_duplicates_fix_the_fit_but_only_a_squared_penalty_fixes_the_split():
    result = ex.paths(ex.Settings())
    splits = result.traces["lasso"].coefs[20] * result.splits
    assert np.ptp(splits[:, 0]) > 0.5
    assert np.ptp(splits @ result.X.T, axis=0).max() < 1e-12
    for name in ("elastic_net", "ridge"):
        coefs = result.traces[name].coefs
        assert coefs[0, 0] > 0.1
        assert coefs[:, 0] == pytest.approx(coefs[:, -1])


@proves("does not do for free, so it gets zero")
def test_a_constant_gets_zero_and_moves_nothing():
    plain, added = (ex.paths(ex.Settings(change=change)) for change in ("none", "constant"))
    for name, trace in added.traces.items():
        assert not trace.coefs[:, -1].any()
        assert trace.coefs[:, :-1] == pytest.approx(plain.traces[name].coefs)


@proves("Standardising undoes this.")
def test_a_small_unit_drops_the_strongest_factor_unless_standardised():
    for seed in range(20):
        result = ex.paths(ex.Settings(change="rescaled", seed=seed))
        assert result.traces["lasso"].coefs[result.lams == 0.2, 0] == 0
        assert rc.fit(result.X, result.y, rc.Lasso(), 0.2, standardize=True).coef[0] > 0


@proves("$n - 1$ columns, however many matter. The elastic net has no such limit.")
def test_only_the_lasso_is_limited_by_the_rows():
    results = [ex.paths(ex.Settings(change="wide", seed=seed)) for seed in range(20)]
    most = {
        name: max(r.traces[name].active.sum(axis=1).max() for r in results) for name in ex.PENALTIES
    }
    assert most["lasso"] == ex.WIDE[0] - 1 < most["elastic_net"]


@proves(
    r"\beta_1 - \beta_2 = \frac{c_1 - c_2}{1 - r}",
    r"The elastic net adds $\lambda(1-a)$ to that denominator",
)
def test_the_gap_between_near_twins():
    sample = ex.draw(0, 200, 5, 0.9)
    X = standardized(sample.X[:, :2])
    c, r = X.T @ sample.y / 200, np.corrcoef(X.T)[0, 1]
    for a in (1, 0.5):
        coef = rc.fit(X, sample.y, rc.ElasticNet(a), 0.1).coef
        assert coef.min() > 0
        assert coef[0] - coef[1] == pytest.approx((c[0] - c[1]) / (1 - r + 0.1 * (1 - a)))


@proves(
    "You will often hear this, but it is no rule.",
    "while their sum, and so the predictions, move far less",
)
def test_the_lasso_often_keeps_both_and_predicts_steadily_either_way():
    screen = Screen(LESSON, "pair")
    assert 50 < screen.row("keeps both")[0] < 100
    lasso, net, _ = screen.row("SD of value")
    assert lasso > 1.5 * net
    assert lasso > 2 * screen.row("SD of the sum")[0]
    assert screen.row("SD of error")[0] < 0.1 * screen.row("hold-out error")[0]


@proves("and then returns with the other sign")
def test_s3_leaves_and_returns_with_the_other_sign():
    facts, result, data = ex.facts(), ex.diabetes(), load("diabetes")
    assert facts["order"] == "3, 9, 4, 7, 2, 10, 5, 8, 6, 1, −7, 7"
    assert (result.leaves, result.returns) == pytest.approx((0.1038, 0.0623), abs=5e-5)
    direct = rc.path(standardized(data.X), data.y, rc.Lasso(), result.lams).coefs
    assert result.trace.coefs == pytest.approx(direct, abs=1e-6)
    for lam, coef in zip(result.lams[::3], direct[::3, result.column], strict=True):
        caption = Screen(LESSON, {"view": "diabetes", "lam": lam}).caption
        assert {-1: "is in, with a negative", 0: "zero", 1: "now positive"}[
            np.sign(coef)
        ] in caption


@proves(
    "near twins here, often split their votes",
    "The useless columns (we added seven more) seldom get there",
    "The elastic net tends to vote for both.",
)
def test_near_twins_split_the_lassos_vote_but_not_the_elastic_nets():
    results = [ex.resamples(ex.Settings(correlation=0.99, seed=seed)) for seed in range(20)]
    lasso, net = (
        np.array([r.frequencies[name][r.lams == 0.2, :2].min() for r in results])
        for name in ("lasso", "elastic_net")
    )
    useless = np.array([r.frequencies["lasso"][r.lams == 0.2, 3:] for r in results])
    assert useless.shape[-1] == 9
    assert (useless >= ex.STABLE).mean() < 0.05
    assert lasso[0] < ex.STABLE  # the sample on screen goes with the majority
    assert (lasso < ex.STABLE).mean() > 0.7
    assert (net >= ex.STABLE).mean() > 0.9


@proves("look significant: the red bar. On fresh rows, {{fresh:.0%}} do, as the test promises.")
def test_selected_noise_looks_significant_only_on_the_same_rows():
    result = ex.noise()
    same, fresh = (counts[:, 0] / result.selected for counts in result.counts.values())
    assert same[result.lams == ex.NOISE_LAM] == pytest.approx(0.58, abs=0.05)
    assert fresh[result.lams == ex.NOISE_LAM] == pytest.approx(0.05, abs=0.025)
    assert same[-1] > same[0]


def test_batched_p_values_are_those_of_separate_refits():
    rng = np.random.default_rng(0)
    X, y, chosen = rng.normal(size=(6, 30, 8)), rng.normal(size=(6, 30)), rng.random((6, 8)) < 0.4
    chosen[0] = False
    refits = [sm.OLS(y[k], sm.add_constant(X[k][:, chosen[k]])).fit() for k in range(1, 6)]
    centred = X - X.mean(axis=1, keepdims=True), y - y.mean(axis=1, keepdims=True)
    expected = np.concatenate([refit.pvalues[1:] for refit in refits])
    assert ex.refit_p_values(*centred, chosen) == pytest.approx(expected)


@proves("Only on fresh rows does it keep its promise.")
def test_the_predicted_scene_passes_many_times_the_level():
    screen = Screen(LESSON, LESSON.prediction)
    same, fresh = screen.row("significant")
    assert (ex.NOISE_ROWS, ex.NOISE_COLUMNS, ex.LEVEL) == (100, 50, 0.05)
    assert round(screen.row("selected in all")[0] / ex.REDRAWS) == 4
    confirm_prediction(
        LESSON,
        "We have 100 rows, and y is pure noise. The lasso selects about 4 of 50 columns, and we "
        "refit those by least squares on the same rows. "
        "What share of them pass a t-test at the 5% level?",
        {f"About {share}% of them": 0.7 < same / share < 1.3 for share in (50, 5, 0.5)},
    )
    assert fresh == pytest.approx(100 * ex.LEVEL, abs=2)


@proves("A weak one lets useless factors in, and a strong one throws real ones out.")
def test_the_list_depends_on_the_penalty():
    results = [ex.paths(ex.Settings(change="none", seed=seed)) for seed in range(20)]
    kept = np.array([result.traces["lasso"].coefs != 0 for result in results])
    assert kept[:, 0, 3:].mean() > 0.8
    assert kept[0, 0, 3:].all()
    assert not kept[:, -1].any()


@pytest.mark.parametrize("a", [0, 0.5, 0.9])
@proves(r"\frac{c - \lambda a}{2 + \lambda(1-a)}")
def test_what_a_column_and_its_copy_each_get(a):
    x, c, lam = np.array([1.0, -1.0]), 1.3, 0.4
    coef = rc.fit(np.column_stack([x, x]), c * x, rc.ElasticNet(a), lam).coef
    assert coef == pytest.approx([(c - lam * a) / (2 + lam * (1 - a))] * 2)


@proves("the pair’s total stays steady, but chance decides the split")
def test_correlation_stretches_the_cloud_along_a_line():
    apart, twins = (Screen(LESSON, {"story": 4, "correlation": r}) for r in (0, 0.99))
    assert twins.row("SD of the sum")[0] <= apart.row("SD of the sum")[0]
    assert twins.row("SD of value")[0] > 3 * apart.row("SD of value")[0]
    assert twins.row("keeps one")[0] > 30 > apart.row("keeps one")[0]
