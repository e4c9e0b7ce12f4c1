from itertools import product

import numpy as np
import pytest

import regcore as rc
from lessons.kit import Text
from lessons.recall.tasks import draw
from lessons.time_folds import LESSON, questions
from lessons.time_folds.experiment import Settings, setup
from lessons.time_folds.experiment.choosing import choose
from regcore.data import persistent_noise, standardized
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def matured(start, horizon):
    return [date for date in range(1, start) if date + horizon <= start]


def rows_before_the_test(task):
    given = task.given
    return given["assets"] * len(matured(given["dates"] - given["test"] + 1, given["horizon"]))


def lines_past_the_rule(task):
    lines, _, rule = task.plot(Text("time_folds")).marks
    return (lines.x1 > rule.x).sum()


def percent_split_up(task):
    placings = product(range(task.given["k"]), repeat=task.given["copies"])
    return 100 * np.mean([len(set(folds)) > 1 for folds in placings])


def test_generated_answers():
    oracles = {
        "last_date": lambda task: matured(task.given["start"], task.given["horizon"])[-1],
        "training_rows": rows_before_the_test,
        "count_leaks": lines_past_the_rule,
        "duplicated": percent_split_up,
    }
    confirm_questions(LESSON, oracles)


def test_shuffled_folds_split_copies_as_often_as_the_answer_says():
    for seed in range(5):
        task = draw(questions.duplicated, seed)
        original = np.repeat(np.arange(20_000), task.given["copies"])
        train, validation = rc.k_folds(len(original), task.given["k"])[0]
        share = np.isin(original[validation], original[train]).mean()
        assert 100 * share == pytest.approx(task.answer, abs=1.5)


def test_what_explains_a_high_shuffled_score():
    """A suspect is guilty if removing it takes away the false skill."""
    samples = [persistent_noise(seed=seed) for seed in range(8)]

    def skill(folds, early=False):
        scores = []
        for rows in samples:
            X, lams = standardized(rows.X) if early else rows.X, setup.COARSE_LAMS
            cv = rc.cross_validate(X, rows.y, rc.Ridge(), folds, lams, standardize=not early)
            scores.append(1 - cv.mean.min() / setup.mean_only_error(rows.y, folds))
        return np.median(scores)

    five, purged = rc.k_folds(500, 5), rc.time_folds(np.arange(500), 5, 20, 50)
    assert skill(five, early=True) > 0.3
    verdicts = {
        "Near-copies of validation rows were in training": skill(purged, early=True) < 0.1,
        "Nothing: no validation row was used in training": skill(five, early=True) < 0.1,
        "Five folds are too few; ten would be reliable": skill(rc.k_folds(500, 10), True) < 0.1,
        "The columns were scaled before they were split": skill(five) < 0.1,
    }
    confirm_choice(LESSON, "shuffled", verdicts)


def test_only_scaling_inside_the_folds_keeps_the_future_out():
    code, rows = draw(questions.scaling_bug, 0).code, persistent_noise()
    other_future = np.where(rows.dates[:, None] < 499, rows.X, 50)

    def mends(*changes):
        mended, fits = code, []
        for old, new in changes:
            assert old in mended
            mended = mended.replace(old, new)
        for X in (rows.X, other_future):
            names = {"np": np, "rc": rc, "X": X, "y": rows.y, "dates": rows.dates}
            exec(mended, names | {"keep": fits.append})
        return np.allclose(*(cv.fold_paths[0].intercepts for cv in fits))

    code += "\nkeep(cv)"
    shuffle = "i = np.random.default_rng(0).permutation(500)\nX, y, dates = X[i], y[i], dates[i]\n"
    verdicts = {
        "`X` is scaled using all of its dates": mends(
            ("X = (X", "# X = (X"), ("10])", "10], standardize=True)")
        ),
        "`horizon` must be 21 for these labels": mends(("horizon=20", "horizon=21")),
        "The rows must be shuffled beforehand": mends(("X = (X", shuffle + "X = (X")),
        "`lams` must differ from fold to fold": mends(
            ("folds, lams=[0.1, 1, 10]", "folds[:1], lams=[0.3, 3]")
        ),
    }
    confirm_choice(LESSON, "scaling_bug", verdicts)


def test_what_holds_for_the_one_se_rule_on_time_folds():
    results = [choose(Settings(seed=seed)) for seed in range(20)]
    folds = results[0].validation.folds
    shared = len(np.intersect1d(folds[-2][0], folds[-1][0])) / len(folds[-1][0])
    verdicts = {
        "The SE is a rough guide: the folds are dependent": shared > 0.5,
        "The SE is exact: purging makes folds independent": shared == 0,
        "Its loadings always move less from refit to refit": all(
            r.movement_of_rules[1] < r.movement_of_rules[0] for r in results
        ),
        "It picks a smaller λ than the minimum does": any(
            r.validation.cv.lam_1se < r.validation.cv.lam_min for r in results
        ),
    }
    confirm_choice(LESSON, "standard_error", verdicts)
