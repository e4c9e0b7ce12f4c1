import sys

import numpy as np
import pytest

import regcore as rc
from lessons.exercises import LAB, TAUGHT_IN
from lessons.exercises.experiment import LAMS, TRUTH, Settings, run
from lessons.exercises.snippet import snippet
from regcore.data import linear_sample
from regcore.exercises import NAMES, solutions
from tests.lessons.reading import Screen, numbers_in


def test_every_exercise_has_a_lesson():
    assert tuple(TAUGHT_IN) == NAMES


@pytest.mark.parametrize("query", [*LAB.scenes, {"correlation": 0, "lam": 0.5}])
def test_the_snippet_prints_the_numbers_on_screen(query, monkeypatch, capsys):
    screen = Screen(LAB, query)
    monkeypatch.setitem(sys.modules, "my_solution", solutions)
    exec(snippet(screen.settings, screen.sliders), {})
    printed = numbers_in(capsys.readouterr().out)
    assert (printed[::2], printed[1::2]) == (screen.row("spread"), screen.row("hold-out MSE"))


@pytest.mark.parametrize("penalty", [rc.Ridge(), rc.Lasso()])
def test_steadiness_is_not_accuracy(penalty):
    moderate = list(LAMS).index(LAB.scenes["moderate"]["lam"])
    for seed in range(0, 800, 100):
        fits = [run(Settings(r), penalty, seed) for r in (0, 0.5, 0.9)]
        for fit in fits:
            assert fit.error[fit.spread.argmin()] > 1.5 * fit.error.min()
            assert fit.spread[moderate] < fit.spread[0]
            assert fit.error[moderate] < fit.error[0]
        apart, _, close = fits
        assert close.spread[0] > 2 * apart.spread[0]
        assert close.error[0] == pytest.approx(apart.error[0], rel=0.15)


def test_the_lowest_hold_out_error_tends_to_flatter():
    optimism = []
    for seed in range(0, 400, 2):
        train, held = linear_sample(25, TRUTH, seed=seed), linear_sample(10, TRUTH, seed=seed + 1)
        path = rc.path(train.X, train.y, rc.Ridge(), LAMS)
        seen = ((held.y - path.predict(held.X)) ** 2).mean(axis=1)
        true = 1 + path.intercepts**2 + ((path.coefs - TRUTH) ** 2).sum(axis=1)
        optimism.append(true[seen.argmin()] - seen.min())
    assert np.mean(optimism) > 2 * np.std(optimism) / np.sqrt(len(optimism))


def test_captions_follow_the_numbers():
    steadiest = Screen(LAB, "steadiest")
    assert "every lasso coefficient is zero" in steadiest.caption
    assert steadiest.row("spread")[1] == 0
    assert "at its lowest" in Screen(LAB, {"lam": steadiest.row("λ of lowest MSE")[1]}).caption
