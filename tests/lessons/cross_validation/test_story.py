"""Each step of the story, against what is on its screen."""

import numpy as np
import pytest
from scipy.stats import sem

import regcore as rc
from lessons.cross_validation import LESSON
from lessons.cross_validation.experiment import FOLDS, LAMS, ROUND_LAM, ROWS, sample
from lessons.kit import Label
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in

OFFERED = 20  # the samples that New sample goes through


def screen_of(step, **more):
    return Screen(LESSON, LESSON.story[step].query | more)


@proves("Its average squared miss on those is the", "every row is held back exactly once")
def test_each_round_scores_rows_that_its_fit_never_saw():
    data, folds, errors = sample(0), rc.k_folds(ROWS, FOLDS), []
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(ROWS))
    for fitted, held in folds:
        assert not set(fitted) & set(held)
        fit = rc.fit(data.X[fitted], data.y[fitted], rc.Lasso(), ROUND_LAM)
        errors.append(np.mean((data.y[held] - fit.predict(data.X[held])) ** 2))
    screen = screen_of("take_turns", round="5")
    texts = [mark.text for mark in screen.stage.panels[0].marks if isinstance(mark, Label)]
    assert numbers_in(" ".join(texts)) == pytest.approx(errors, abs=0.0051)
    assert screen.row("average so far") == pytest.approx([np.mean(errors)], abs=0.0051)


@proves("errors gives a steadier score")
def test_the_average_varies_less_than_one_fold(studies):
    errors = np.array([r.fold_errors[:, LAMS == ROUND_LAM].ravel() for r in studies])
    assert errors.mean(axis=1).std() < 0.7 * errors[:, 0].std()


@proves("The folds disagree about the best λ.")
def test_the_folds_disagree_in_every_sample(studies):
    assert all(r.fold_lams.max() > 1.5 * r.fold_lams.min() for r in studies[:OFFERED])


@proves("the lowest point moves, but lies between the extremes")
def test_the_minimum_is_inside_the_grid(studies):
    places = {r.curve.best for r in studies[:OFFERED]}
    assert len(places) > 3
    assert 0 < min(places) < max(places) < len(LAMS) - 1


@proves("The short gold bar is one SE tall, and the dashed line passes through its top.")
def test_the_bar_and_the_line(studies):
    *_, line, bar = screen_of("doubt").stage.panels[0].marks[:6]
    errors = studies[0].fold_errors[:, studies[0].curve.best]
    assert (bar.y0, bar.y1 - bar.y0, line.y) == pytest.approx((errors.mean(), sem(errors), bar.y1))


def test_the_worked_numbers_add_up_as_printed():
    said = LESSON.facts()
    assert round(said["least"], 2) + round(said["se"], 2) == pytest.approx(
        round(said["ceiling"], 2)
    )
    assert screen_of("choice").row("one-SE λ") == [said["chosen"]]


@proves("its best λ and the number of noise columns that it keeps are both the median")
def test_the_opening_sample_is_typical(studies):
    table = np.array([(LAMS[r.curve.best], r.spurious[r.curve.best]) for r in studies])
    assert table[0] == pytest.approx(np.median(table, axis=0))
