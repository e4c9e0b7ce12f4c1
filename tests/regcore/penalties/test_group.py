import numpy as np
import pytest

import regcore as rc
from tests.regcore.samples import ordinary

X, Y = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]), [8, -2, 0, -6]


@pytest.mark.parametrize("order", [[0, 1, 2], [1, 2, 0]])
@pytest.mark.parametrize(
    ("weights", "known"),
    [(None, [1.302943725152286, 1.737258300203048, 0]), ([1, 1], [1.8, 2.4, 0])],
)
def test_a_case_that_can_be_checked_by_hand_in_any_column_order(order, weights, known):
    coef = rc.fit(X[:, order], Y, rc.GroupLasso(np.array([0, 0, 1])[order], weights), 2).coef
    assert coef == pytest.approx(np.array(known)[order], rel=1e-12, abs=0)
    assert rc.lam_max(X, Y, rc.GroupLasso([0, 0, 1])) == pytest.approx(3.5355339059327373)


def test_a_group_of_weight_zero_is_fitted_by_least_squares():
    X, y = ordinary()
    fit = rc.fit(X, y, rc.GroupLasso([0, 0, 1, 1, 2, 2], [0, 1, 1]), 1e3)
    assert fit.coef.tolist() == pytest.approx(
        [*rc.fit(X[:, :2], y, rc.Ridge(), 0).coef, 0, 0, 0, 0], abs=0, rel=1e-9
    )


def test_a_constant_column_in_an_active_group_stays_exactly_zero():
    X, y = ordinary()
    X[:, 1] = 0.1
    coef = rc.fit(X, y, rc.GroupLasso([0, 0, 0, 1, 1, 1]), 0.1, standardize=True).coef
    assert (coef[:3] == 0).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("groups", "weights", "cause"),
    [
        ([0, 1], None, "2 labels but X has 3"),
        ([0, 1, 1], [1], "weights has 1"),
        ([0, 1, 1], [1, -1], "negative"),
        ([0, np.nan, 1], None, "missing"),
    ],
)
def test_bad_input(groups, weights, cause):
    with pytest.raises(ValueError, match=cause):
        rc.fit(X, Y, rc.GroupLasso(groups, weights), 1)
