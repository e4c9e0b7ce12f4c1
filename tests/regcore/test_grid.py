import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.samples import ordinary


@pytest.mark.parametrize(("p", "depth"), [(6, 1e-3), (80, 1e-2)])
def test_the_grid_falls_from_lam_max(p, depth):
    X, y = ordinary(p=p)
    top = np.abs(X.T @ (y - y.mean())).max() / len(y) / 0.5
    assert_allclose(rc.path(X, y, rc.ElasticNet(0.5)).lams, np.geomspace(top, top * depth, 100))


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
