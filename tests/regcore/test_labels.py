"""What pandas has labelled is paired by its labels, and errors use them."""

import numpy as np
import pandas as pd
import pytest

import regcore as rc
from tests.regcore.samples import ordinary

X = pd.DataFrame(ordinary(p=3)[0], columns=list("abc"))
Y = pd.Series(ordinary(p=3)[1])
CALLS = {
    "fit": lambda y: rc.fit(X, y, rc.Lasso(), 0.1).coef,
    "logistic": lambda y: rc.fit(X, y > 3, rc.Lasso(), 0.01, loss="logistic").coef,
    "folds": lambda y: rc.cross_validate(X, y, rc.Ridge(), rc.k_folds(50)).mean,
    "leave_one_out": lambda y: rc.leave_one_out(X, y).mean,
    "knots": lambda y: rc.lasso_knots(X, y).lams,
    "moments": lambda y: rc.block_moments(X, y).scatter,
    "textbook": lambda y: next(rc.coordinate_descent(X, y, 0.1)).coef,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_y_in_another_order_is_aligned(call):
    assert (call(Y.sort_values()) == call(Y)).all()
    assert (call(Y.sort_values().to_frame()) == call(Y)).all()


@pytest.mark.parametrize("index", [np.arange(50) + 1, np.arange(50) // 2])
def test_an_index_that_cannot_be_aligned_is_refused(index):
    with pytest.raises(ValueError, match="index of y"):
        CALLS["fit"](Y.set_axis(index))
    same = rc.fit(X.set_axis(index), Y.set_axis(index), rc.Lasso(), 0.1)
    assert (same.coef == CALLS["fit"](Y)).all()


def test_coefficients_and_weights_go_by_name():
    coef = pd.Series(CALLS["fit"](Y), X.columns).iloc[::-1]
    assert rc.diagnose(X, Y, rc.Lasso(), 0.1, coef).optimal.all()
    assert rc.diagnose(X, Y, rc.Lasso(), 0.1, coef.to_frame().T).optimal.all()
    assert rc.GroupLasso(list("uvv"), pd.Series({"v": 2, "u": 1})).weights.tolist() == [1, 2]


def test_groups_for_columns_in_another_order_are_refused():
    with pytest.raises(ValueError, match="but the penalty has"):
        rc.fit(X, Y, rc.GroupLasso(pd.Series({"c": 0, "b": 0, "a": 1})), 0.1)


@pytest.mark.parametrize("value", ["north", pd.Timestamp("2020-01-01")])
def test_a_column_that_is_not_numbers_is_named(value):
    gaps = pd.array([None, *range(49)], dtype="Int64")
    with pytest.raises(ValueError, match="column 'region'"):
        rc.fit(X.assign(gaps=gaps, region=value), Y, rc.Lasso(), 1)
    with pytest.raises(ValueError, match="column 1 "):
        rc.fit([[1, value], [2, value]], [1, 2], rc.Lasso(), 1)


def test_an_unknown_keyword_is_named_beside_the_known_ones():
    with pytest.raises(TypeError, match=r"unknown keyword 'standardise'.*standardize"):
        rc.path(X, Y, rc.Lasso(), standardise=True)
