from dataclasses import replace

import numpy as np
import pytest

import regcore as rc
from lessons.kit import Text, num
from lessons.kit.payload import pack
from lessons.time_folds import LESSON
from lessons.time_folds.experiment import Settings, facts, overlap, search, setup
from lessons.time_folds.experiment.choosing import choose, compare
from lessons.time_folds.sealed import Committed
from regcore.data import persistent_noise
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in

SEEDS = range(20)


def payload(settings):
    t = Text("time_folds")
    return pack(LESSON.stage(settings, t), t)


def scramble(monkeypatch, features_from, labels_from):
    """From now on the simulated rows hold nonsense from these dates onwards."""
    data, rng = setup.study(Settings()).data, np.random.default_rng(0)
    X = np.where((data.dates >= features_from)[:, None], rng.normal(5, 9, data.X.shape), data.X)
    y = np.where(data.dates >= labels_from, rng.normal(5, 9, len(X)), data.y)
    monkeypatch.setattr(setup, "_simulated", lambda settings: replace(data, X=X, y=y))


def best_r2(sample, folds):
    lams = setup.COARSE_LAMS
    cv = rc.cross_validate(sample.X, sample.y, rc.Ridge(), folds, lams, standardize=True)
    return 1 - cv.mean.min() / setup.mean_only_error(sample.y, folds)


def within_sampling_error(figure, scores):
    """A known figure is a median of 12 seeds to two decimals, so it has that median's spread."""
    twelves = np.random.default_rng(0).choice(scores, size=(2000, 12))
    return abs(np.median(scores) - figure) < 3 * np.median(twelves, axis=1).std() + 0.005


@pytest.mark.parametrize("view", ["choose", "compare"])
@proves("The purple days stay sealed for one final test.")
def test_nothing_that_is_sent_depends_on_a_sealed_test(monkeypatch, view):
    sealed = [Settings(view), Settings(view, window="rolling", commit=Committed(None, 2))]
    opened = Settings(commit=Committed(1, 1))
    before, before_opened = [payload(each) for each in sealed], payload(opened)
    scramble(monkeypatch, features_from=381, labels_from=381)
    assert [payload(each) for each in sealed] == before
    assert payload(opened) != before_opened


def test_a_commit_reveals_one_lam_only(monkeypatch):
    settings = Settings(commit=Committed(1, 1))
    before, verdict = payload(settings).decode(), choose(settings).verdict
    scramble(monkeypatch, features_from=381, labels_from=381)
    after, other = payload(settings).decode(), choose(settings).verdict
    assert after != before
    for number in (verdict.error, verdict.r2, other.error, other.r2):
        before, after = (text.replace(num(number, ".3f"), "?") for text in (before, after))
    assert after == before


@pytest.mark.parametrize("data", ["panel", "macro"])
def test_the_snippet_prints_the_test_error_only_after_a_commit(data, capsys):
    screen = Screen(LESSON, {"data": data, "window": "rolling", "commit": "0.51_1"})
    exec(LESSON.snippet(screen.settings, screen.sliders), {})
    assert numbers_in(capsys.readouterr().out)[-1:] == screen.row("test MSE")
    assert screen.row("committed λ") == [0.5]
    assert "test MSE" not in LESSON.snippet(Settings(data=data), screen.sliders)


def test_the_page_says_when_the_test_is_no_longer_independent():
    for commit, spent in {"": False, "1_1": False, "1_2": True, "_1": True}.items():
        assert ("no longer independent" in Screen(LESSON, {"commit": commit}).caption) == spent


@pytest.mark.parametrize("penalty", setup.PENALTIES)
@proves(
    "Take those means and standard deviations from the fold’s training rows alone",
    "we fit to the blue days and predict the gold days that follow",
)
def test_a_fold_is_filled_scaled_and_fitted_on_matured_rows_alone(monkeypatch, penalty):
    result = choose(Settings(penalty=penalty))
    (train, validation), dates = result.validation.folds[2], result.study.dates
    assert np.isnan(result.study.data.X[train]).any()
    assert dates[train].max() + setup.HORIZON == dates[validation].min()
    scramble(monkeypatch, dates[train].max() + 1, dates[train].max() + 1)
    before, after = (
        r.validation.cv.fold_paths for r in (result, choose(Settings(penalty=penalty)))
    )
    assert (before[2].coefs == after[2].coefs).all()
    assert (before[2].intercepts == after[2].intercepts).all()
    assert (before[3].coefs != after[3].coefs).any()


@pytest.mark.parametrize("data", ["panel", "weak", "noise", "macro"])
@pytest.mark.parametrize("penalty", setup.PENALTIES)
def test_every_fit_is_certified_and_the_grid_ends_at_the_mean(data, penalty):
    for window in ("expanding", "rolling"):
        for scheme in compare(Settings(data=data, penalty=penalty, window=window)).schemes.values():
            assert scheme.cv.converged
            assert scheme.r2[-1] == pytest.approx(0, abs=0.01)


@proves("A missing gap matters most with short blocks,")
def test_the_figures_measured_with_no_true_signal():
    result = overlap.run("both", range(48))
    known = [0.36, 0.17, 0.11, 0.07, 0.02]
    measured = [result.shuffled, *result.forward[0, overlap.BLOCKS != 25]]
    for figure, scores in zip(known, measured, strict=True):
        assert within_sampling_error(figure, scores)
    assert np.median(result.shuffled) > result.median[0, 0] > 0.15
    assert (np.diff(result.median[0]) < 0).all()
    assert result.median[-1] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("world", ["no_persistence", "no_overlap"])
@proves("The leak shown here needs two things:")
def test_the_leak_needs_both_persistence_and_overlap(world):
    result = overlap.run(world)
    assert np.median(result.shuffled) == pytest.approx(0, abs=0.005)
    assert result.median == pytest.approx(0, abs=0.005)


def test_fitting_each_cut_off_once_agrees_with_plain_folds():
    result, sample = overlap.run("both"), persistent_noise(seed=setup.SAMPLES[0])
    for gap, (b, block) in zip((0, 7, 19, 1, 12), enumerate(overlap.BLOCKS), strict=True):
        folds = rc.time_folds(sample.dates, overlap.VALIDATED // block, gap + 1, block)
        assert result.forward[gap, b, 0] == pytest.approx(best_r2(sample, folds), abs=1e-9)


@proves("the red is gone")
def test_the_scenes_show_the_leak_and_its_cure():
    assert Screen(LESSON, LESSON.prediction).row("best R²")[0] > 0.3
    no_gap, purged = Screen(LESSON, "no_gap"), Screen(LESSON, "purged")
    assert no_gap.row("leaking labels") == [setup.HORIZON - 1]
    assert purged.row("leaking labels") == [0]
    assert no_gap.row("forward, your gap")[0] > 0.15 > 0.01 > purged.row("forward, your gap")[0]


@proves("even purged folds often find skill in pure noise")
def test_five_short_purged_blocks_find_skill_by_luck():
    folds = rc.time_folds(np.arange(500), 5, setup.HORIZON, test_size=5)
    scores = [best_r2(persistent_noise(seed=seed), folds) for seed in range(100)]
    # The scores are skewed: most are near zero, and the lucky ones are large.
    assert np.mean(scores) == pytest.approx(0.14, abs=3 * np.std(scores) / np.sqrt(len(scores)))
    assert np.mean(np.array(scores) > 0.1) > 1 / 3


@proves("The best of many scores tends to flatter", "so the winner’s score flatters")
def test_more_tries_make_the_best_score_more_optimistic():
    result = search.run()
    best, later = np.median(result.best, axis=0), np.median(result.later, axis=0)
    assert (np.diff(best[[0, 2, 7, -1]]) > 0).all()
    assert best[-1] > best[0] + 0.1
    assert (later < 0).all()


def test_the_default_signal_gives_a_clear_minimum():
    curves = np.array([choose(Settings(seed=seed)).validation.r2 for seed in SEEDS])
    assert np.median(curves.max(axis=1) - curves[:, -1]) > 0.1
    assert np.median(curves.max(axis=1) - curves[:, 0]) > 0.02


@proves("The one-SE rule shrinks more, but need not be steadier.")
def test_one_se_shrinks_more_but_need_not_be_steadier():
    results = [choose(Settings(seed=seed)) for seed in SEEDS]
    lengths = np.array([result.length[result.validation.choices] for result in results])
    assert (lengths[:, 1] < lengths[:, 0]).all()
    moves = np.array([result.movement_of_rules for result in results])
    assert 0 < np.mean(moves[:, 1] > moves[:, 0]) < 0.6


@proves("that rule often drops every factor")
def test_on_a_weak_signal_one_se_picks_the_mean_only_model():
    results = [choose(Settings(data="weak", penalty="lasso", seed=seed)) for seed in SEEDS]
    empty = np.array([result.length[result.validation.choices] == 0 for result in results])
    assert empty[:, 1].mean() > 0.6 > empty[:, 0].mean()
    assert "but the one-SE rule drops every factor" in Screen(LESSON, "weak").caption


@proves("That leaks too, usually by little, and it can move the score either way.")
def test_scaling_first_usually_leaks_little_and_either_way():
    runs = [compare(Settings(seed=seed)) for seed in SEEDS]
    shifts = np.array([run.scaled_first.max() - run.schemes["purged"].r2.max() for run in runs])
    assert shifts.min() < 0 < shifts.max()
    assert np.median(np.abs(shifts)) < 0.01


@proves("whose spread changes over the decades, it matters more")
def test_scaling_first_matters_more_on_macro_data_whose_spread_changes():
    said, study = facts(), setup.study(Settings(data="macro"))
    macro, panel = (abs(said[f"{d}_early"] - said[f"{d}_proper"]) for d in ("macro", "panel"))
    assert macro > 0.03 > panel
    first, past = study.folds(study.data.horizon)[0][0], study.final()[0]
    assert (study.data.X[past].std(axis=0) / study.data.X[first].std(axis=0)).max() > 1.5
