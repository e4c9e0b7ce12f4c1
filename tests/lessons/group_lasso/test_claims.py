import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.group_lasso import LESSON
from lessons.group_lasso import experiment as ex
from tests.lessons.reading import Screen

SEEDS = range(20)


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_leave_whole_and_are_dense_while_the_lasso_splits_them(seed):
    grouped, lasso = map(ex.members, ex.teams(seed, rc.Lasso()))
    assert ((grouped == 0) | (grouped == ex.SIZES)).all()
    assert grouped[0].any()
    assert not grouped[-1].any()
    assert ((lasso > 0) & (lasso < ex.SIZES)).any()


def test_a_group_is_zero_exactly_when_its_pull_is_within_the_threshold():
    (X, y), (fits, _) = ex.stocks(0), ex.teams(0, rc.Lasso())
    for lam, coef in zip(fits.lams, fits.coefs, strict=True):
        for g, size in enumerate(ex.SIZES):
            own = g == ex.GROUPS
            pull = X[:, own].T @ (y - X[:, ~own] @ coef[~own]) / len(y)
            assert (np.linalg.norm(pull) > lam * size**0.5) == coef[own].any()


def test_orthonormal_groups_shrink_by_one_factor_and_single_columns_give_the_lasso():
    X, c = 2 * np.eye(4), np.array([3, 4, 0.3, 0.4])
    fit = rc.fit(X, X @ c, rc.GroupLasso([0, 0, 1, 1], [1, 1]), 1, intercept=False)
    assert fit.coef == pytest.approx(c * [0.8, 0.8, 0, 0])
    rows = ex.stocks(0)
    singles = rc.fit(*rows, rc.GroupLasso(np.arange(len(ex.TRUTH))), 0.1)
    assert singles.coef == pytest.approx(rc.fit(*rows, rc.Lasso(), 0.1).coef, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_unit_weights_favour_large_groups_and_root_size_roughly_evens_that(seed):
    race, root = ex.race(seed), list(ex.POWERS).index(0.5)
    assert (np.diff(race.first[0]) > 0).all()
    assert race.first[0, -1] > 0.7
    assert race.first[root] == pytest.approx(0.25, abs=0.05)
    assert (np.diff(race.first[-1]) < 0).all()
    assert (np.diff(race.entry[-1, root]) < 0).all()  # small groups reach higher
    assert (np.diff(race.entry[-1, root] - race.entry[0, root]) < 0).all()  # and vary more


def test_wrong_groups_hurt_and_usually_lose_to_the_lasso():
    best = [[f.error(ex.SQUARE_TRUTH).min() for f in ex.groupings(s).values()] for s in SEEDS]
    right, wrong, lasso = np.transpose(best)
    assert np.mean(right < lasso) >= 0.9
    assert np.mean(lasso < wrong) >= 0.8


def test_squared_lengths_are_ridge_and_drop_nothing():
    for seed in SEEDS:
        ridge = ex.teams(seed, rc.Ridge())[1].coefs
        assert ridge.all()
        squared = np.square(ex.TEAMS.norms(ridge)).sum(axis=1) / 2
        assert squared == pytest.approx([rc.Ridge().value(coef) for coef in ridge])


def test_a_column_of_zeros_gets_zero_inside_a_kept_group():
    X, y = ex.stocks(0)
    X[:, 0] = 0
    fit = rc.fit(X, y, ex.TEAMS, 0.1)
    assert fit.converged
    assert fit.coef[0] == 0
    assert fit.coef[1 : ex.LEVELS].all()


def test_weighted_squared_lengths_are_ridge_with_a_lam_for_each_group():
    (X, y), lam, weights = ex.stocks(0), 0.3, np.sqrt(ex.SIZES)

    def objective(coef):
        penalty = weights @ ex.TEAMS.norms(coef) ** 2 / 2
        return np.mean((y - y.mean() - X @ coef) ** 2) / 2 + lam * penalty

    found = minimize(objective, np.zeros(X.shape[1])).x
    ridge = np.linalg.solve(X.T @ X / len(y) + np.diag(lam * weights[ex.GROUPS]), X.T @ y / len(y))
    assert found == pytest.approx(ridge, abs=1e-4)
    assert np.abs(found).min() > 1e-4
    assert found != pytest.approx(rc.fit(X, y, rc.Ridge(), lam).coef, abs=0.01)


def test_the_prediction_opens_on_the_largest_group_entering_first():
    screen = Screen(LESSON, LESSON.prediction)
    assert "favour large" in screen.caption
    assert screen.row(str(max(ex.RACE_SIZES)))[-1] > 70


def test_the_scenes_say_what_their_labels_promise():
    assert "The lasso splits" in Screen(LESSON, "whole").caption
    assert Screen(LESSON, "dense").row("sector levels")[:2] == [ex.LEVELS, ex.LEVELS]
    assert "favour large" in Screen(LESSON, "unit").caption
    assert "roughly even" in Screen(LESSON, "root").caption


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_the_largest_weighted_pull_is_the_group_that_the_solver_lets_in_first(power):
    groups = np.repeat(ex.RACE_SIZES, ex.RACE_SIZES)
    penalty, rng = rc.GroupLasso(groups, np.power(ex.RACE_SIZES, power)), np.random.default_rng(0)
    for _ in range(5):
        X, y = rng.normal(size=(ex.RACE_ROWS, len(groups))), rng.normal(size=ex.RACE_ROWS)
        pulls = penalty.norms(X.T @ (y - y.mean()) / len(y)) / penalty.weights
        coef = rc.fit(X, y, penalty, 0.999 * pulls.max()).coef
        assert np.flatnonzero(penalty.norms(coef)).tolist() == [pulls.argmax()]
