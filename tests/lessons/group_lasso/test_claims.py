from functools import cache

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.group_lasso import LESSON
from lessons.group_lasso import experiment as ex
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen

SEEDS = range(20)


@cache
def against_lasso(seed):
    return ex.teams(seed, rc.Lasso())


@cache
def least_errors():
    """Of the right groups, the wrong groups and the lasso, for every seed."""
    best = [[f.error(ex.SQUARE_TRUTH).min() for f in ex.groupings(s).values()] for s in SEEDS]
    return np.transpose(best)


@pytest.mark.parametrize("seed", SEEDS)
@proves(
    "The lasso judges columns one by one, so it keeps bits of groups.",
    "all of a group or none, while the lasso often keeps a part",
)
def test_groups_leave_whole_and_are_dense_while_the_lasso_splits_them(seed):
    grouped, lasso = map(ex.members, against_lasso(seed))
    assert ((grouped == 0) | (grouped == ex.SIZES)).all()
    assert grouped[0].any()
    assert not grouped[-1].any()
    assert ((lasso > 0) & (lasso < ex.SIZES)).any()


@proves(
    r"\|c_g\| \le \lambda \omega_g",
)
def test_a_group_is_zero_exactly_when_its_pull_is_within_the_threshold():
    (X, y), (fits, _) = ex.stocks(0), ex.teams(0, rc.Lasso())
    for lam, coef in zip(fits.lams, fits.coefs, strict=True):
        for g, size in enumerate(ex.SIZES):
            own = g == ex.GROUPS
            pull = X[:, own].T @ (y - X[:, ~own] @ coef[~own]) / len(y)
            assert (np.linalg.norm(pull) > lam * size**0.5) == coef[own].any()


@proves(
    "With one column to a group and weights of 1, this is the lasso again.",
)
def test_orthonormal_groups_shrink_by_one_factor_and_single_columns_give_the_lasso():
    X, c = 2 * np.eye(4), np.array([3, 4, 0.3, 0.4])
    fit = rc.fit(X, X @ c, rc.GroupLasso([0, 0, 1, 1], [1, 1]), 1, intercept=False)
    assert fit.coef == pytest.approx(c * [0.8, 0.8, 0, 0])
    rows = ex.stocks(0)
    singles = rc.fit(*rows, rc.GroupLasso(np.arange(len(ex.TRUTH))), 0.1)
    assert singles.coef == pytest.approx(rc.fit(*rows, rc.Lasso(), 0.1).coef, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
@proves(
    "With equal charges the largest usually wins",
    "the weight becomes the size’s square root, and the race is nearly even",
    "Divided by its weight, a small group’s pull varies more",
)
def test_unit_weights_favour_large_groups_and_root_size_roughly_evens_that(seed):
    race, root = ex.race(seed), list(ex.POWERS).index(0.5)
    assert (np.diff(race.first[0]) > 0).all()
    assert race.first[0, -1] > 0.7
    assert race.first[root] == pytest.approx(0.25, abs=0.05)
    assert (np.diff(race.first[-1]) < 0).all()
    assert (np.diff(race.entry[-1, root]) < 0).all()  # small groups reach higher
    assert (np.diff(race.entry[-1, root] - race.entry[0, root]) < 0).all()  # and vary more


@proves(
    "The right groups give the lowest test error. The wrong groups do worse than the plain lasso.",
    "the plain lasso usually predicts better",
)
def test_wrong_groups_hurt_and_usually_lose_to_the_lasso():
    right, wrong, lasso = least_errors()
    opening = ex.Settings().seed
    assert right[opening] < lasso[opening] < wrong[opening]
    assert np.mean(right < lasso) >= 0.9
    assert np.mean(lasso < wrong) >= 0.8


@proves(
    r"\frac12 \sum_g \|\beta_g\|^2 = \frac12 \sum_j \beta_j^2",
    "That is ridge, whatever the grouping, and [it drops nothing]",
)
def test_squared_lengths_are_ridge_and_drop_nothing():
    for seed in range(5):
        ridge = ex.teams(seed, rc.Ridge())[1].coefs
        assert ridge.all()
        squared = np.square(ex.TEAMS.norms(ridge)).sum(axis=1) / 2
        assert squared == pytest.approx([rc.Ridge().value(coef) for coef in ridge])


@proves(
    "A column of zeros, say, still gets zero.",
)
def test_a_column_of_zeros_gets_zero_inside_a_kept_group():
    X, y = ex.stocks(0)
    X[:, 0] = 0
    fit = rc.fit(X, y, ex.TEAMS, 0.1)
    assert fit.converged
    assert fit.coef[0] == 0
    assert fit.coef[1 : ex.LEVELS].all()


@proves(
    "With weights, it is ridge with a different λ for each group.",
)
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
    assert Screen(LESSON, "dense").row("sector")[:2] == [ex.LEVELS, ex.LEVELS]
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


@proves(r"\frac{\text{SSE}}{2n} + \lambda \sum_g \omega_g \|\beta_g\|")
def test_the_fit_minimises_the_displayed_objective():
    (X, y), lam, coef = ex.stocks(0), 0.1, cp.Variable(len(ex.TRUTH))
    lengths = [size**0.5 * cp.norm(coef[g == ex.GROUPS]) for g, size in enumerate(ex.SIZES)]
    loss = cp.sum_squares(y - cp.Variable() - X @ coef) / (2 * len(y))
    cp.Problem(cp.Minimize(loss + lam * sum(lengths))).solve()
    assert rc.fit(X, y, ex.TEAMS, lam).coef == pytest.approx(coef.value, abs=1e-3)


@proves(
    r"\beta_g = \Big(1 - \frac{\lambda \omega_g}{\|c_g\|}\Big)_+ c_g",
    "The group lasso takes λ off that length and keeps the direction.",
    "both coefficients reach zero together",
)
@pytest.mark.parametrize(("lam", "weight"), [(2, 1), (4.9, 1), (5, 1), (1, 3), (2, 3)])
def test_an_orthonormal_group_loses_a_fixed_length(lam, weight):
    X = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    fit = rc.fit(X, X @ ex.PAIR, rc.GroupLasso([0, 0], [weight]), lam).coef
    assert fit == pytest.approx(max(0, 1 - lam * weight / 5) * np.array(ex.PAIR), abs=1e-8)
    assert ex.pair(np.array([lam * weight]))[0][0] == pytest.approx(fit, abs=1e-8)


@proves("The two useless groups leave first, so there is a stretch where just the three real ones")
def test_the_useless_groups_leave_first():
    def found(seed):
        kept = ex.members(against_lasso(seed)[0]) > 0
        return (kept == [True, True, True, False, False]).all(axis=1).any()

    assert found(ex.Settings().seed)
    assert np.mean([found(seed) for seed in SEEDS]) >= 0.7


@proves(r"each standardised column adds $\sigma^2/n$ to $\|c_g\|^2$ on average")
def test_each_column_adds_the_same_to_the_squared_pull_of_noise():
    X, noise = ex.stocks(0)[0], 2 * np.random.default_rng(1).normal(size=(4000, ex.ROWS))
    squared = np.mean(ex.TEAMS.norms(noise @ X / ex.ROWS) ** 2, axis=0)
    assert squared == pytest.approx(np.array(ex.SIZES) * 4 / ex.ROWS, rel=0.08)


@proves("the first that lies in the middle half of all twenty samples on three counts")
def test_the_opening_sample_is_typical():
    lassos = [against_lasso(seed)[1] for seed in SEEDS]
    kept = np.array([ex.members(fits)[fits.lams == 0.1][0] for fits in lassos])
    right, wrong, lasso = least_errors()
    split = ((kept > 0) & (kept < ex.SIZES)).sum(axis=1)
    counts = np.column_stack([split, wrong - right, wrong - lasso])
    low, high = np.quantile(counts, [0.25, 0.75], axis=0)
    assert ((low <= counts) & (counts <= high)).all(axis=1).argmax() == ex.Settings().seed


def test_the_prediction():
    first = ex.race(0).first[0]
    confirm_prediction(
        LESSON,
        "Four groups of different sizes hold nothing but noise, and all have the same weight in "
        "the penalty. As λ falls, which tends to enter the model first?",
        {
            "The largest: it has the most columns": first[-1] > 0.5,
            "The smallest: it is the cheapest": first.argmax() == 0,
            "They tie: noise is just noise, at any size": np.ptp(first) < 0.1,
        },
    )
