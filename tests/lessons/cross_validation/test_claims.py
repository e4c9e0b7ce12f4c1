import numpy as np
import pytest
from scipy.stats import sem

import regcore as rc
from lessons.cross_validation import LESSON
from lessons.cross_validation.experiment import (
    COLUMNS,
    LAMS,
    ROWS,
    WIDE_LAMS,
    Settings,
    compare,
    reshuffle,
    sample,
    study,
    true_error,
    truth,
)
from regcore.data import linear_sample
from tests.lessons.reading import Screen

SEEDS = range(20)


@pytest.fixture(scope="module")
def studies():
    return [study(seed) for seed in range(100)]


def test_the_rule_takes_the_largest_lam_within_one_se(studies):
    for result in studies:
        mean = result.fold_errors.mean(axis=0)
        ceiling = mean.min() + sem(result.fold_errors[:, mean.argmin()])
        assert result.curve.ceiling == pytest.approx(ceiling)
        assert result.curve.chosen == np.flatnonzero(mean <= ceiling)[-1]


@pytest.mark.parametrize(
    ("scene", "best", "line", "chosen"), [("five", 0.1, 1.041, 1), ("three", 1, 0.52, 10)]
)
def test_known_values(scene, best, line, chosen):
    screen = Screen(LESSON, scene)
    assert screen.row("λ at the minimum") == [best]
    assert screen.row("minimum + SE") == [line]
    assert screen.row("one-SE λ") == [chosen]
    assert ("end of the grid" in screen.caption) == (scene == "three")


def test_each_step_reveals_more():
    hidden = [Screen(LESSON, {"step": step}).text.count("–") for step in range(1, 6)]
    assert hidden == [5, 3, 2, 1, 0]


def test_one_split_varies_more_than_five_folds():
    pairs = [reshuffle(seed) for seed in SEEDS[:12]]
    assert np.mean([one.spread[-1] > every.spread[-1] for one, every in pairs]) >= 0.9


def test_the_mean_of_the_best_is_not_the_best_of_the_mean(studies):
    ratios = np.array([r.fold_lams.mean() / LAMS[r.curve.best] for r in studies])
    assert np.mean(np.abs(ratios - 1) > 0.1) > 0.5


def test_the_best_lam_for_prediction_keeps_too_many(studies):
    for picks in ([r.curve.best for r in studies], [r.true_error.argmin() for r in studies]):
        kept = [(r.real[i], r.spurious[i]) for r, i in zip(studies, picks, strict=True)]
        assert np.mean([real == 3 and spurious > 0 for real, spurious in kept]) > 0.85


def test_one_se_often_predicts_a_little_worse(studies):
    ratios = [r.true_error[r.curve.chosen] / r.true_error[r.curve.best] for r in studies]
    assert 1 < np.median(ratios) < 1.25


def test_the_true_error_is_the_error_on_new_rows():
    data, new = sample(0), linear_sample(50_000, truth(COLUMNS[0]), seed=99)
    path = rc.path(data.X, data.y, rc.Lasso(), [0.01, 0.1, 1])
    assert true_error(path) == pytest.approx(((path.predict(new.X) - new.y) ** 2).mean(1), rel=0.03)


@pytest.mark.parametrize("columns", COLUMNS)
def test_leave_one_out_equals_refits(columns):
    data, rows = sample(0, columns), np.arange(ROWS)
    folds = [(rows[rows != i], [i]) for i in rows]
    refits = rc.cross_validate(data.X, data.y, rc.Ridge(), folds, WIDE_LAMS)
    assert compare(Settings(columns=columns)).curves["loo"] == pytest.approx(refits.mean)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_criteria_follow_their_formulas(penalty):
    data, criteria = sample(0), compare(Settings(penalty=penalty)).criteria
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    squares = np.linalg.eigvalsh(X.T @ X)
    shares = squares / (squares + ROWS * WIDE_LAMS[:, None])
    df = 1 + (shares if penalty == "ridge" else criteria.path.coefs != 0).sum(axis=1)
    sse = ((y - criteria.path.coefs @ X.T) ** 2).sum(axis=1)
    noise = np.linalg.lstsq(X, y)[1][0] / (ROWS - COLUMNS[0] - 1)
    assert (np.diff(sse) >= -1e-9).all()
    assert criteria.aic == pytest.approx(ROWS * np.log(sse / ROWS) + 2 * df)
    assert criteria.bic == pytest.approx(ROWS * np.log(sse / ROWS) + df * np.log(ROWS))
    assert criteria.cp == pytest.approx((sse + 2 * df * noise) / ROWS)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_criteria_break_down_near_interpolation(penalty):
    def regrets(columns):
        runs = [compare(Settings(penalty=penalty, columns=columns, seed=s)) for s in SEEDS]
        errors = [(r.curves["truth"] / r.curves["truth"].min(), r.picks) for r in runs]
        return {m: np.mean([e[picks[m]] for e, picks in errors]) for m in runs[0].picks}

    roomy, tight = regrets(COLUMNS[0]), regrets(COLUMNS[1])
    assert max(roomy.values()) < 1.2
    assert all(tight[name] > max(1.25, tight["folds"]) for name in ("aic", "bic", "cp")), tight


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_page_says_when_the_criteria_do_not_apply(penalty):
    for columns in COLUMNS:
        screen = Screen(LESSON, {"view": "criteria", "penalty": penalty, "columns": columns})
        void = columns >= ROWS - 1
        assert ("do not apply" in screen.caption) == void
        assert sum("does not apply" in label for label, _ in screen.rows) == 3 * void
    criteria = compare(screen.settings).criteria
    assert criteria.noise_variance is None
    assert criteria.aic.argmin() == criteria.bic.argmin() == 0


def test_duplicated_rows_lower_the_choice_of_leave_one_out():
    for seed in SEEDS:
        data = sample(seed)
        once = rc.leave_one_out(data.X, data.y, WIDE_LAMS)
        twice = rc.leave_one_out(np.tile(data.X, (2, 1)), np.tile(data.y, 2), WIDE_LAMS)
        assert twice.lam_min < once.lam_min
        assert twice.mean.min() < once.mean.min()
