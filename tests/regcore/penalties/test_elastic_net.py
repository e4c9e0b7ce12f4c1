import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.oracles import assert_optimal
from tests.regcore.samples import ordinary


def test_soft_threshold_is_zero_exactly_within_the_threshold():
    assert rc.soft_threshold([-3, -1, 0.5, 1, 3], 1).tolist() == [-2, 0, 0, 0, 2]
    assert rc.soft_threshold(3, [1, 4]).tolist() == [2, 0]


@pytest.mark.parametrize(("penalty", "value"), [(rc.Ridge(), 12.5), (rc.Lasso(), 7)])
def test_values_by_hand(penalty, value):
    assert penalty.value(np.array([3, -4])) == value
    assert penalty.values(np.array([[3.0, -4], [0, 0]])).tolist() == [value, 0]


@pytest.mark.parametrize("a", [0, 0.3, 1])
def test_no_neighbour_beats_the_prox(a):
    penalty, rng = rc.ElasticNet(a), np.random.default_rng(0)
    point = rng.normal(size=5)
    candidates = penalty.prox(point, 0.7) + np.vstack([np.zeros(5), np.eye(5), -np.eye(5)]) * 1e-5
    assert (
        ((candidates - point) ** 2).sum(axis=1) / 2 + 0.7 * penalty.values(candidates)
    ).argmin() == 0


@pytest.mark.parametrize("a", [0, 0.3, 1])
def test_one_column_has_a_closed_form(a):
    for c in (-2, -0.4, 0, 0.1, 1.5):  # x = ±2, so s = 4
        fit = rc.fit([[2], [-2]], [c / 2, -c / 2], rc.ElasticNet(a), 0.5)
        assert_allclose(fit.coef, np.sign(c) * max(abs(c) - 0.5 * a, 0) / (4 + 0.5 * (1 - a)))


def test_a_float32_share_loses_no_precision():
    X, y = ordinary()
    a = np.float32(0.1)
    assert_optimal(X, y, [rc.fit(X, y, rc.ElasticNet(a), 1)], float(a), tol=1e-13)


@pytest.mark.parametrize("a", [-0.1, 1.1, np.nan, "half"])
def test_a_bad_share_is_named(a):
    with pytest.raises(ValueError, match="l1_ratio must be"):
        rc.ElasticNet(a)
