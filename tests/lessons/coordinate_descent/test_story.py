"""The formulas, the worked numbers and what the story says is on screen."""

from itertools import islice

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.coordinate_descent import LESSON
from lessons.coordinate_descent.experiment import Settings, facts, run, sample
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in


@pytest.mark.parametrize("a", [1, 0.5])
@proves(
    r"\frac{\text{SSE}}{2n} + \lambda\Big(a\|\beta\|_1 + \frac{1-a}{2}\|\beta\|^2\Big)",
    r"\beta_j \leftarrow \frac{S(c, \lambda a)}{s + \lambda(1-a)}",
    "improves one coefficient at a time, holding the other still",
)
def test_an_update_is_the_lowest_point_along_its_axis(a):
    settings = Settings(columns=8, a=a)
    (X, y), result, lam, s = sample(settings), run(settings), settings.lam, settings.s

    def objective(value, before, j):
        beta = np.where(np.arange(8) == j, value, before)
        penalty = a * abs(beta).sum() + (1 - a) / 2 * beta @ beta
        return ((y - X @ beta) ** 2).sum() / (2 * len(y)) + lam * penalty

    for k, before in enumerate(result.coefs[:24]):
        j, after = k % 8, result.coefs[k + 1]
        c = X[:, j] @ (y - X @ before + X[:, j] * before[j]) / len(y)
        formula = np.sign(c) * max(abs(c) - lam * a, 0) / (s + lam * (1 - a))
        best = minimize_scalar(objective, args=(before, j), tol=1e-10)
        assert [formula, after[j]] == pytest.approx([best.x] * 2, abs=1e-6)
        assert result.report.objective[k + 1] == pytest.approx(best.fun)
        assert np.array_equal(np.delete(after, j), np.delete(before, j))


@proves("Here that is {{pull:.3f}}.", "That leaves {{left:.3f}}.", "is {{new:.3f}}.")
def test_the_worked_update_is_the_opening_scenes():
    shown = [numbers_in(cells[0])[0] for _, cells in Screen(LESSON, "zigzag").rows[1:4]]
    assert shown == pytest.approx([facts()[key] for key in ("pull", "left", "new")], abs=5e-4)


@proves("The first one is zero for now, but comes in once the others have moved.")
def test_the_first_of_eight_coefficients_comes_in_late():
    screen = Screen(LESSON, {"story": 4})
    kept = run(screen.settings).coefs[int(screen.sliders["update"]) :, 0] != 0
    assert not kept[0]
    assert kept[-1]


@proves("The best fit must lie between the orange objective and the green floor.")
def test_the_minimum_lies_between_the_drawn_lines():
    screen = Screen(LESSON, {"story": 6})
    band, (X, y) = screen.stage.panels[1].marks[0], sample(screen.settings)
    beta = np.linalg.solve(X.T @ X, X.T @ y - 0.2 * len(y))  # both coefficients are positive
    minimum = np.mean((y - X @ beta) ** 2) / 2 + 0.2 * abs(beta).sum()
    assert (band.low <= minimum + 1e-12).all()
    assert (band.high >= minimum - 1e-12).all()
    assert band.high[-1] - band.low[-1] < 1e-8


@proves("At update {{done}} it drops below the level line", "updates it is {{early_gap:.2f}}")
def test_the_last_steps_numbers():
    screen, known = Screen(LESSON, {"story": 7}), facts()
    line, _, gap, _ = screen.stage.panels[1].marks
    assert np.argmax(gap.y < line.y) == known["done"]
    assert screen.row("duality gap")[0] == round(known["early_gap"], 2)


@proves("where you start decides how the lasso splits their weight")
def test_a_warm_start_changes_the_answer_on_identical_columns():
    X, y = np.array([[1.0, 1], [-1, -1]]), np.array([2.0, -2])
    ends = [
        next(islice(rc.coordinate_descent(X, y, 0.2, 1, np.array(start)), 20, None)).coef
        for start in ([0.0, 0], [0.0, 1.75])
    ]
    assert rc.diagnose(X, y, rc.Lasso(), 0.2, ends).optimal.all()
    assert abs(ends[0] - ends[1]).min() > 1


@proves("they run out before the fit is certified; a real solver would carry on")
def test_a_run_that_is_cut_short_says_so():
    screen = Screen(LESSON, {"correlation": 0.95, "update": "max"})
    assert "This page stops at update 120" in screen.caption
    assert run(screen.settings, 1000).report.optimal[-1]
    assert "page stops" not in Screen(LESSON, {"update": "max"}).caption


def test_the_third_update_passes_on_r_times_the_second():
    screen = Screen(LESSON, "hand_over")
    coefs = run(screen.settings).coefs
    assert coefs[2, 0] - coefs[3, 0] == pytest.approx(0.5 * coefs[2, 1])
    assert f"0.5 × {coefs[2, 1]:.3g} = {coefs[2, 0] - coefs[3, 0]:.3g}" in screen.caption
