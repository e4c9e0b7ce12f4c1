"""`penalty_factor`: by the optimality conditions first, then against cvxpy and glmnet."""

import json
from pathlib import Path

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest

import regcore as rc
from regcore.data import load
from regcore.penalties.factored import Factored
from tests.regcore.oracles import kkt_violation
from tests.regcore.samples import HARD, ordinary

GLMNET = json.loads((Path(__file__).parents[1] / "reference" / "r_factors.json").read_text())
FACTORS = np.array([0, 1, 2, 0.5, 0, 3])


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("free", [0, 2])
@pytest.mark.parametrize("make", HARD)
def test_hard_paths_are_optimal(make, free, a):
    X, y = make(0)
    factors = np.random.default_rng(0).uniform(0.2, 5, X.shape[1])
    factors[:free] = 0
    lams = y.std() * np.geomspace(3, 1e-3, 25)
    for fit in rc.path(X, y, rc.ElasticNet(a), lams, penalty_factor=factors):
        assert fit.converged
        assert kkt_violation(X, y, fit.coef, fit.lam * factors, a) < 1e-9


@pytest.mark.parametrize("loss", ["squared", "logistic"])
@pytest.mark.parametrize("a", [0.3, 1])
@pytest.mark.parametrize("seed", range(3))
def test_the_grid_starts_where_only_the_free_columns_are_fitted(seed, a, loss):
    X, y = ordinary(seed, n=120)
    y = y if loss == "squared" else y > np.median(y)
    options = {"penalty_factor": FACTORS, "loss": loss}
    top = rc.lam_max(X, y, rc.ElasticNet(a), **options)
    path = rc.path(X, y, rc.ElasticNet(a), **options)
    assert path.converged
    assert path.lams[0] == pytest.approx(top)
    assert path.coefs[0, FACTORS == 0].all()
    assert np.abs(path.coefs[0, FACTORS > 0]).max() < 1e-9
    assert rc.fit(X, y, rc.ElasticNet(a), 0.99 * top, **options).coef[FACTORS > 0].any()


@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_factors_are_not_rescaled(a):
    X, y = ordinary()
    tripled = rc.path(X, y, rc.ElasticNet(a), penalty_factor=[3] * 6)
    plain = rc.path(X, y, rc.ElasticNet(a))
    assert 3 * tripled.lams == pytest.approx(plain.lams, rel=1e-4)
    assert tripled.coefs == pytest.approx(rc.path(X, y, rc.ElasticNet(a), 3 * tripled.lams).coefs)


@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_with_no_column_penalised_every_fit_is_least_squares(a):
    X, y = ordinary()
    path = rc.path(X, y, rc.ElasticNet(a), penalty_factor=[0] * 6)
    assert path.coefs == pytest.approx(np.tile(rc.fit(X, y, rc.Ridge(), 0).coef, (100, 1)))


@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_each_fold_is_a_fit_of_its_own_rows_and_a_constant_column_stays_out(a):
    X, y = ordinary()
    X[:, 4] = 7
    folds, lams = rc.k_folds(len(y), 3), [1, 0.1, 0]
    cv = rc.cross_validate(X, y, rc.ElasticNet(a), folds, lams, penalty_factor=FACTORS)
    for (rows, _), path in zip(folds, cv.fold_paths, strict=True):
        assert not path.coefs[:, 4].any()
        for fit in path:
            assert kkt_violation(X[rows], y[rows], fit.coef, fit.lam * FACTORS, a) < 1e-11


@pytest.mark.parametrize("solver", ["auto", "fista", "admm"])
@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_against_cvxpy(a, solver):
    X, y = ordinary()
    b, level = cp.Variable(6), cp.Variable()
    penalty = FACTORS @ (a * cp.abs(b) + (1 - a) * cp.square(b) / 2)
    cp.Problem(cp.Minimize(cp.sum_squares(y - level - X @ b) / 100 + 0.3 * penalty)).solve()
    fit = rc.fit(X, y, rc.ElasticNet(a), 0.3, penalty_factor=FACTORS, solver=solver)
    assert fit.coef == pytest.approx(b.value, abs=1e-4)


@pytest.mark.parametrize("theirs", GLMNET["fits"])
def test_against_glmnet_which_rescales_factors_to_a_mean_of_one(theirs):
    data, factors = load("diabetes"), np.array(GLMNET["factors"])
    source, binomial = f"glmnet.{theirs['family']}", theirs["family"] == "binomial"
    ours = rc.convert(theirs["lambda"], theirs["alpha"], source=source, n=442, y_sd=data.y.std())
    fit = rc.fit(
        data.X,
        data.y > 140 if binomial else data.y,
        rc.ElasticNet(ours.l1_ratio),
        ours.value,
        penalty_factor=factors / factors.mean(),
        standardize=True,
        loss="logistic" if binomial else "squared",
    )
    assert [fit.intercept, *fit.coef] == pytest.approx(theirs["coef"], rel=1e-6, abs=1e-8)


@pytest.mark.parametrize("factors", [FACTORS, FACTORS + 0.5])
@pytest.mark.parametrize("a", [0, 0.5, 1])
def test_only_the_optimum_is_certified_and_a_gap_bounds_the_excess(a, factors):
    X, y = ordinary()
    best = rc.fit(X, y, rc.ElasticNet(a), 0.3, penalty_factor=factors).coef
    rows = [best, rc.fit(X, y, rc.ElasticNet(a), 0.3).coef, *(best + 1e-3 * np.eye(6))]
    report = rc.diagnose(X, y, Factored(rc.ElasticNet(a), factors), 0.3, rows)
    assert report.optimal.tolist() == [True] + [False] * 7
    if factors.all():
        assert (report.objective - report.objective[0] <= report.gap * y.var() / 2 + 1e-14).all()


def test_a_series_is_read_by_its_labels():
    X, y = ordinary()
    frame = pd.DataFrame(X, columns=list("abcdef"))
    factors = pd.Series(FACTORS, index=frame.columns)
    fit = rc.fit(frame, y, rc.Lasso(), 0.3, penalty_factor=factors[::-1])
    assert fit.coef == pytest.approx(rc.fit(X, y, rc.Lasso(), 0.3, penalty_factor=FACTORS).coef)
    with pytest.raises(ValueError, match="penalty_factor"):
        rc.fit(frame, y, rc.Lasso(), 0.3, penalty_factor=factors.rename({"a": "z"}))


@pytest.mark.parametrize(
    "factors", [[1] * 5, [-1] * 6, [np.nan] * 6, [np.inf] * 6, np.ones((6, 6)), "six", 2, []]
)
def test_bad_factors_are_named(factors):
    with pytest.raises(ValueError, match="penalty_factor"):
        rc.fit(*ordinary(), rc.Lasso(), 1, penalty_factor=factors)


def test_other_penalties_refuse_factors():
    with pytest.raises(ValueError, match="penalty_factor needs Ridge"):
        rc.fit(*ordinary(), rc.FusedLasso(), 1, penalty_factor=FACTORS)
