import sys
from itertools import islice, product

import numpy as np
import pytest

import regcore as rc
from lessons.coordinate_descent import LESSON
from lessons.coordinate_descent.experiment import (
    Settings,
    contours,
    facts,
    run,
    sample,
    sweeps_needed,
)
from lessons.coordinate_descent.solvers import BUGS, subgradient_descent
from regcore.data import linear_sample
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen, numbers_in

SOUND = [
    Settings(solver, r, p, a=a, warm=warm)
    for solver, r, p, a, warm in product(
        ("cyclic", "active"), (0, 0.8, 0.999), (2, 8), (1, 0.5), (False, True)
    )
]


def printed(screen, capsys):
    exec(LESSON.snippet(screen.settings, screen.sliders), {})
    return capsys.readouterr().out


@proves(
    "No update ever makes the objective worse.",
    "is unknown to the solver but never more than the gap",
)
def test_the_objective_never_rises_and_the_gap_bounds_its_excess():
    for settings in SOUND:
        result = run(settings)
        assert (np.diff(result.report.objective) <= 1e-12).all(), settings
        assert (result.excess <= result.gap + 1e-12).all(), settings


@proves(
    r"\frac{2\theta^\top y - \theta^\top \theta}{2n}",
    "the *violation* is the most by which any column misses them",
)
def test_the_gap_and_the_violation_are_those_of_the_derivation():
    settings = Settings(columns=8)
    (X, y), result, lam = sample(settings), run(settings), settings.lam
    beta, n = result.coefs, len(y)
    e = y - beta @ X.T
    g = e @ X / n
    u = e * np.minimum(1, lam / np.abs(g).max(axis=1, keepdims=True))
    floor = (2 * u @ y - (u * u).sum(axis=1)) / (2 * n)
    assert result.gap == pytest.approx(result.report.objective - floor)
    miss = np.where(beta == 0, np.abs(g) - lam, np.abs(g - lam * np.sign(beta)))
    assert result.report.kkt == pytest.approx(miss.max(axis=1))


@proves("single updates can stall short of the optimum")
def test_single_updates_stall_on_a_kink_that_ties_coefficients():
    def fused(b1, b2):
        return ((b1 - 1) ** 2 + (b2 - 1) ** 2) / 4 + np.abs(b2 - b1)

    moves = np.linspace(-2, 2, 400)
    assert min(fused(moves, 0).min(), fused(0, moves).min()) > fused(0, 0) > fused(1, 1)


@proves("but the gap and the KKT violation can")
def test_the_gap_and_the_violation_can_rise():
    report = run(Settings(columns=8)).report
    assert np.diff(report.gap).max() > 1e-4
    assert np.diff(report.kkt).max() > 1e-4


@proves("every column has exactly the chosen $s$")
def test_the_rows_have_the_stated_s_and_r():
    X, y = sample(Settings(columns=8))
    assert np.append(X.mean(axis=0), y.mean()) == pytest.approx(0)
    assert (X**2).mean(axis=0) == pytest.approx(1.5)
    assert np.diag(np.corrcoef(X.T), 1) == pytest.approx(0.8)


def test_the_arithmetic_on_screen_adds_up():
    screen = Screen(LESSON, {"a": 0.5, "update": 4})
    (X, y), before = sample(screen.settings), run(screen.settings).coefs[3]
    c = X[:, 1] @ (y - X[:, 0] * before[0]) / len(y)
    new = (c - 0.1) / 1.6
    shown = [numbers_in(cells[0])[0] for _, cells in screen.rows[:5]]
    assert shown == pytest.approx([before[1], c, c - 0.1, new, new], abs=5.1e-4)


@pytest.mark.parametrize("settings", [Settings(), Settings(correlation=0.999, a=0.5, lam=0.5)])
@proves("each ring joins equally good pairs of coefficients")
def test_contours_are_level(settings):
    for curve in np.stack(contours(run(settings), settings), axis=-1):
        penalty = rc.ElasticNet(settings.a)
        objective = rc.diagnose(*sample(settings), penalty, settings.lam, curve).objective
        assert objective == pytest.approx(objective[0], rel=0.01)


@pytest.mark.parametrize("p", [2, 8])
@proves("Choose a correlation of 0, and two updates land on the diamond.")
def test_orthogonal_columns_need_one_sweep_and_correlation_slows_it(p):
    sweeps = [sweeps_needed(Settings(correlation=r, columns=p), 2000) for r in (0, 0.5, 0.8, 0.95)]
    assert sweeps[0] == 1
    assert (np.diff(sweeps) > 0).all()
    assert facts()["mild_sweeps"] < facts()["strong_sweeps"]


@proves("a lasso sweep multiplies the distance to the answer by $r^2$")
def test_a_sweep_multiplies_the_error_by_r_squared():
    distance = run(Settings()).distance[2:20:2]
    assert distance[1:] / distance[:-1] == pytest.approx(0.8**2)


@proves(
    "Small steps can just mean slow progress.", "The gap bounds the objective, not the distance"
)
def test_a_small_change_proves_nothing_and_the_gap_bounds_only_the_objective():
    result = run(Settings(correlation=0.999))
    assert result.change[40] < 0.005
    assert result.distance[40] > 1.5
    assert 1e-9 < result.report.gap[40] < 0.01
    assert "proves nothing" in Screen(LESSON, "crawl").caption


@pytest.mark.parametrize("short_cut", [{"solver": "active"}, {"warm": True}])
@proves("the same coefficients as long as the optimum is unique")
def test_short_cuts_reach_the_same_answer_sooner(short_cut):
    plain, short = (run(Settings(correlation=0.5, columns=8, **s), 999) for s in ({}, short_cut))
    assert short.coefs[-1] == pytest.approx(plain.coefs[-1], abs=1e-7)
    assert short.report.optimal[-1]
    assert len(short.coefs) < len(plain.coefs)


@proves("leaves tiny coefficients where there should be none")
def test_subgradient_descent_comes_close_without_exact_zeros():
    for seed in range(20):
        data = linear_sample(60, [2, 0, 0, -1, 0, 0], correlation=0.5, seed=seed)
        *_, last = islice(subgradient_descent(data.X, data.y, 0.3, 1, np.zeros(6)), 500)
        best = rc.fit(data.X, data.y, rc.Lasso(), 0.3, intercept=False).coef
        assert last == pytest.approx(best, abs=0.05)
        assert last.all()
        assert not best.all()


@pytest.mark.parametrize("bug", BUGS)
@proves("can come to rest at a wrong answer, and the duality gap catches all three")
def test_each_bug_comes_to_rest_at_a_wrong_answer_and_is_caught(bug):
    result = run(Settings(bug, 0.5, 8 if bug == "no_return" else 2))
    assert result.change[-1] < 1e-6
    assert result.distance[-1] > 0.1
    assert result.report.gap.min() > 1e-3
    query = {"solver": bug, "correlation": 0.5, "columns": len(result.best), "update": "max"}
    assert "catches the bug" in Screen(LESSON, query).caption


@pytest.mark.parametrize("bug", ["no_divide", "half_scaled"])
@proves("This does no harm on standardised columns", "the coefficients grow without limit")
def test_not_dividing_is_harmless_at_unit_scale_and_diverges_on_large_correlated_columns(bug):
    assert run(Settings(bug, s=1)).report.optimal[-1]
    assert run(Settings(bug)).distance[-1] > 500
    assert run(Settings(bug, s=0.5)).change[-1] < 1e-9
    assert "overshoot" in Screen(LESSON, "no_divide").caption


def test_orthogonal_columns_hide_the_active_set_bug():
    assert run(Settings("no_return", 0, 8)).report.optimal[-1]


@pytest.mark.parametrize("query", [{}, {"a": 0.5, "warm": 1}, {"solver": "active", "columns": 8}])
def test_the_snippet_agrees_with_scikit_learn_once_certified(query, capsys):
    screen = Screen(LESSON, {"correlation": 0.5, "update": "max"} | query)
    output = printed(screen, capsys)
    assert output.count("certified True") == 2
    assert set(numbers_in(output)) <= set(numbers_in(screen.text))


def test_the_snippet_runs_without_scikit_learn(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sklearn.linear_model", None)
    assert "not installed" in printed(Screen(LESSON), capsys)


def test_the_first_scene_is_the_opening_screen():
    assert Screen(LESSON, next(iter(LESSON.scenes))).text == Screen(LESSON).text


@proves("a move of one coefficient is tiny even far from the best values")
def test_the_predicted_scene_is_hundreds_of_steps_from_the_optimum():
    screen = Screen(LESSON, LESSON.prediction)
    change, distance = numbers_in(screen.caption)[:2]
    assert change < 0.004
    assert (screen.settings.correlation, screen.sliders["update"]) == (0.999, 40)
    moves = distance / change
    confirm_prediction(
        LESSON,
        "Two columns have correlation 0.999. We fit the lasso one coefficient at a time, and after "
        "40 updates each move is shorter than 0.004. "
        "How far are the coefficients from their best values?",
        {
            "Hundreds of such moves away": 200 < moves < 1000,
            "A handful of such moves away": 1 <= moves < 20,
            "Less than one such move away": moves < 1,
        },
    )
