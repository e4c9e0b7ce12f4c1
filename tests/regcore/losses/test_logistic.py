from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit

import regcore as rc
from regcore.losses import logistic, separation
from regcore.solvers.fast import proximal_newton
from tests.regcore.samples import HARD, ordinary

APART = [[-1], [-1], [1], [1]], [0, 0, 1, 1]


def overlapping():
    X, y = ordinary(n=120)
    return X, y + 2 * np.random.default_rng(1).normal(size=120) > 4


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("make", [ordinary, *HARD])
def test_optimality_conditions(make, a):
    X, y = make(0)
    y, centred = y > np.median(y), X - X.mean(axis=0)
    lams = rc.lam_max(X, y, rc.Lasso(), loss="logistic") * np.array([0.5, 0.05, 1e-4])
    for fit in rc.path(X, y, rc.ElasticNet(a), lams, loss="logistic"):
        residuals = y - expit(fit.intercept + X @ fit.coef)
        pull = residuals @ centred / len(y) - fit.lam * (1 - a) * fit.coef
        broken = np.where(
            fit.coef, np.abs(pull - fit.lam * a * np.sign(fit.coef)), np.abs(pull) - fit.lam * a
        )
        assert fit.converged
        assert fit.coef.any()
        assert max(abs(residuals.mean()), (broken / X.std(axis=0)).max()) < 1e-8


def test_no_penalty_agrees_with_statsmodels():
    X, y = overlapping()
    fit = rc.fit(X, y, rc.Lasso(), 0, loss="logistic")
    known = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12).params
    assert [fit.intercept, *fit.coef] == pytest.approx(known, rel=1e-9)


@pytest.mark.parametrize("labels", [("down", "up"), (-1, 1), (False, True), (2.5, 7.0)])
def test_any_two_labels(labels):
    X, y = overlapping()
    plain = rc.fit(X, y, rc.Lasso(), 0.01, loss="logistic")
    fit = rc.fit(X, pd.Series(np.where(y, *labels[::-1])), rc.Lasso(), 0.01, loss="logistic")
    assert fit.classes.tolist() == list(labels)
    assert (fit.coef == plain.coef).all()
    assert ((fit.predict(X) == labels[1]) == (fit.predict_proba(X) > 0.5)).all()


def test_any_penalty_gives_separable_classes_a_finite_fit():
    path = rc.path(*APART, rc.Lasso(), [0.5, 0.1, 1e-12], loss="logistic")
    assert path.coefs[:, 0] == pytest.approx([0, 2.1972245773362196, np.log(1e12)])
    assert rc.lam_max(*APART, rc.Lasso(), loss="logistic") == 0.5


@pytest.mark.parametrize(
    ("X", "y", "penalty", "lam"),
    [
        (*APART, rc.Lasso(), 0),
        ([[-1], [0], [0], [1]], [0, 0, 1, 1], rc.Ridge(), 0),
        (np.eye(4), [0, 1, 1, 0], rc.Ridge(), 0),
        (*APART, rc.GroupLasso([0], [0]), 1),
        (*APART, rc.FusedLasso(), 1),
    ],
)
def test_separable_classes_without_a_penalty_are_refused(X, y, penalty, lam):
    with pytest.raises(ValueError, match="separable"):
        rc.fit(X, y, penalty, lam, loss="logistic")


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 1, 1, 1], "only one class"),
        ([0, 1, 2, 1], "3 distinct"),
        ([0, 1, np.nan, 1], "missing"),
        (["a", "b", None, "a"], "missing"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        rc.fit(APART[0], y, rc.Lasso(), 0.1, loss="logistic")


def test_a_fold_with_one_class_is_named():
    with pytest.raises(ValueError, match="one class among the training rows"):
        rc.cross_validate(*APART, rc.Lasso(), [([0, 1], [2, 3])], loss="logistic")


def test_a_solver_that_is_cut_short_says_so():
    with pytest.warns(rc.ConvergenceWarning):
        assert not rc.fit(*overlapping(), rc.Lasso(), 0.001, loss="logistic", max_iter=1).converged


@pytest.mark.parametrize("exception", [False, True])
def test_separation_is_decided_by_all_rows_though_few_are_searched(exception, monkeypatch):
    monkeypatch.setattr(separation, "SUSPECTS", 5)
    X, y = overlapping()
    rare = y & (X[:, 0] > 1)  # a category with one class only, or with one exception
    rare[np.argmin(y)] = exception
    problem = logistic.LogLoss(np.column_stack([X, rare]), y.astype(float), True)
    assert separation.is_separable(problem, np.zeros(8)) is not exception
    with nullcontext() if exception else pytest.raises(ValueError, match="separable"):
        assert rc.fit(problem.X, y, rc.Ridge(), 0, loss="logistic").converged


@pytest.mark.parametrize("seed", range(3))
def test_the_gap_bounds_the_distance_from_the_minimum(seed):
    X, y = overlapping()
    best = rc.fit(X, y, rc.Lasso(), 0.02, loss="logistic", intercept=False).coef
    coefs = best + np.geomspace(1e-4, 1, 9)[:, None] * np.random.default_rng(seed).normal(size=6)
    coefs = np.vstack([best, coefs])
    objective = logistic.log_loss(coefs @ X.T, y) + 0.02 * np.abs(coefs).sum(axis=1)
    problem, fits = logistic.LogLoss(X, y.astype(float), False), np.insert(coefs, 0, 0, axis=1)
    gaps = problem.judge(rc.Lasso(), np.full(10, 0.02), fits, 1e-9).value[0]
    assert (gaps * np.log(2) >= objective - objective[0]).all()


def test_the_rows_may_be_read_in_blocks(monkeypatch):
    whole = rc.path(*overlapping(), rc.Lasso(), np.linspace(0.2, 0, 30), loss="logistic")
    monkeypatch.setattr(logistic, "BLOCK_CELLS", 1)
    blocks = rc.path(*overlapping(), rc.Lasso(), whole.lams, loss="logistic")
    assert blocks.coefs == pytest.approx(whole.coefs, abs=1e-9)


def test_plain_cases_need_no_linear_program(monkeypatch):
    monkeypatch.delattr(proximal_newton, "is_separable")
    assert rc.path(*APART, rc.Lasso(), loss="logistic").converged
    assert rc.fit(*overlapping(), rc.Lasso(), 0, loss="logistic").converged
    with pytest.raises(ValueError, match="separable"):
        rc.fit(*APART, rc.Lasso(), 0, loss="logistic")
