import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.samples import ordinary


@pytest.mark.parametrize(("p", "depth"), [(6, 1e-3), (80, 1e-2)])
def test_the_grid_falls_from_lam_max(p, depth):
    X, y = ordinary(p=p)
    top = np.abs(X.T @ (y - y.mean())).max() / len(y) / 0.5
    lams = rc.path(X, y, rc.ElasticNet(0.5)).lams
    assert_allclose(lams, np.geomspace(top, lams[-1], 100))
    assert depth / 30 < lams[-1] / top < depth * 1.001


CASES = {  # rows, columns, the first coefficients, noise, the unit of y, those of X
    "dollars": (80, 4, [3, -2], 1, 1e5, 1),
    "one huge": (80, 4, [1000, 1, 1], 0.1, 1, 1),
    "mixed units": (80, 4, [1, 1, 1], 0.3, 1, [1e3, 1, 1e-2, 1]),
    "wide dollars": (40, 60, [3, -2], 1, 1e5, 1),
    "wide, one huge": (40, 60, [1000, 1, 1], 0.1, 1, 1),
}
PENALTIES = {
    "lasso": lambda p: rc.Lasso(),
    "ridge": lambda p: rc.Ridge(),
    "elastic net": lambda p: rc.ElasticNet(),
    "group": lambda p: rc.GroupLasso(np.arange(p) // 2),
    "fused": lambda p: rc.FusedLasso(0.5),
    "non-negative": lambda p: rc.NonNegativeLasso(),
}


def assert_no_better_lam(X, y, penalty, **keywords):
    folds = rc.k_folds(len(y), 4)
    cv = rc.cross_validate(X, y, penalty, folds, **keywords)
    longer = np.geomspace(cv.lams[0], cv.lams[-1] / 100, 40)
    assert cv.converged
    assert (
        cv.mean.min()
        < 1.03 * rc.cross_validate(X, y, penalty, folds, longer, **keywords).mean.min()
    )


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("case", CASES)
def test_the_grid_reaches_the_validation_minimum(case, penalty):
    n, p, truth, noise, unit, units = CASES[case]
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    y = unit * (X[:, : len(truth)] @ truth + noise * rng.normal(size=n))
    assert_no_better_lam(X * units, y, PENALTIES[penalty](p))


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "elastic net", "group"])
@pytest.mark.parametrize(("strength", "units"), [(30, 1), (2, [1e4, 1, 1, 1])])
def test_it_does_so_for_two_classes(penalty, strength, units):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 4))
    y = X @ [strength, -strength, 2, 0] > rng.logistic(size=1000)
    assert_no_better_lam(X * units, y, PENALTIES[penalty](4), loss="logistic")


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_ridge_has_no_lam_max_yet_its_grid_spans_mean_only_to_least_squares(unit):
    X, y = ordinary()
    assert rc.lam_max(X, y, rc.Ridge()) is None
    df = rc.svd_shrinkage(X * unit, rc.path(X * unit, y, rc.Ridge()).lams).df
    assert df[0] < 0.02
    assert df[-1] > 5.98


@pytest.mark.parametrize("a", [0, 0.5, 1])
@pytest.mark.parametrize("p", [6, 300])
@pytest.mark.parametrize("constant", ["X", "y"])
def test_nothing_to_fit_still_gives_a_grid(a, p, constant):
    X, y = ordinary(p=p)
    {"X": X, "y": y}[constant].fill(0.7)
    path = rc.path(X, y, rc.ElasticNet(a))
    assert np.isfinite(np.log(path.lams)).all()
    assert (np.diff(path.lams) < 0).all()
    assert not path.coefs.any()
    assert_allclose(path.intercepts, y.mean())
