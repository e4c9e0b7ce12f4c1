import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regcore as rc
from tests.regcore.samples import ordinary

X, Y = ordinary(n=10, p=3)
WIDE = ordinary(n=10, p=300)[0]
CALLS = {
    "fit": lambda X, y, lam=1, **k: rc.fit(X, y, rc.Lasso(), lam, **k),
    "path": lambda X, y, lam=1, **k: rc.path(X, y, rc.Ridge(), [2, lam], **k),
    "cv": lambda X, y, lam=1, **k: rc.cross_validate(X, y, rc.Lasso(), rc.k_folds(10), [lam], **k),
    "diagnose": lambda X, y, lam=1: rc.diagnose(X, y, rc.Lasso(), lam, np.zeros(3)),
    "descent": lambda X, y, lam=1: next(rc.coordinate_descent(X, y, lam)),
}


def spoiled(array, where, value):
    array = array.copy()
    array[where] = value
    return array


BAD = [
    (spoiled(X, (4, 1), np.inf), Y, 1, "X has an infinite value at row 4, column 1"),
    (spoiled(WIDE, (0, 9), -np.inf), Y, 1, "X has an infinite value at row 0, column 9"),
    (X, spoiled(Y, 2, np.nan), 1, r"y has a missing value \(NaN\) at row 2"),
    (X, spoiled(Y, 2, np.inf), 1, "y has an infinite value at row 2"),
    (X[:0], Y[:0], 1, "X is empty"),
    (X[:, :0], Y, 1, "X is empty"),
    (X, [], 1, "y is empty"),
    (X, Y[:9], 1, "X has 10 rows but y has 9"),
    (X[:, 0], Y, 1, "X must be two-dimensional"),
    (X, X, 1, "y must be one-dimensional"),
    ([[1, 2], [3]], Y, 1, "X must be a rectangular table"),
    (X + 1j, Y, 1, "X must be .* real numbers"),
    (pd.DataFrame(X).assign(sector="energy"), Y, 1, "X must be .* real numbers"),
    (sparse.csr_array(X), Y, 1, "X is sparse"),
    (X, Y, -0.1, "lams? must not be negative"),
    (X, Y, np.nan, "lams? (must be a finite number|has a missing value)"),
    (X, Y, np.inf, "lams? (must be a finite number|has an infinite value)"),
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(("X", "y", "lam", "message"), BAD, ids=[case[-1] for case in BAD])
def test_bad_data_is_named(call, X, y, lam, message):
    with pytest.raises(ValueError, match=message):
        CALLS[call](X, y, lam)


@pytest.mark.parametrize("call", ["fit", "path", "diagnose", "descent"])
@pytest.mark.parametrize("X", [X, WIDE], ids=["narrow", "wide"])
def test_nan_in_x_is_refused_unless_imputing(call, X):
    with pytest.raises(ValueError, match=r"X has a missing value \(NaN\) at row 4, column 1"):
        CALLS[call](spoiled(X, (4, 1), np.nan), Y)


@pytest.mark.parametrize("call", ["fit", "path", "cv"])
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_that_float64_cannot_square_are_named(call, unit):
    with pytest.raises(ValueError, match="column 1 of X is too extreme"):
        CALLS[call](X * [1, unit, 1], Y)
    with pytest.raises(ValueError, match="y is too extreme"):
        CALLS[call](X, Y * unit)


@pytest.mark.parametrize("call", ["fit", "path", "cv"])
@pytest.mark.parametrize(
    ("name", "value"),
    [("loss", "huber"), ("solver", "lars"), ("tol", 0), ("max_iter", 1.5), ("intercept", "no")],
)
def test_a_bad_option_is_named(call, name, value):
    with pytest.raises(ValueError, match=f"^{name} must"):
        CALLS[call](X, Y, **{name: value})


@pytest.mark.parametrize("penalty", ["lasso", rc.Lasso, None])
def test_the_penalty_must_be_an_instance(penalty):
    with pytest.raises(ValueError, match="penalty must be a Penalty"):
        rc.fit(X, Y, penalty, 1)


def test_an_empty_grid_is_named():
    with pytest.raises(ValueError, match="lams is empty"):
        rc.path(X, Y, rc.Lasso(), [])


def test_predict_checks_its_input():
    fit = rc.fit(X, Y, rc.Lasso(), 0.1)
    with pytest.raises(ValueError, match="X has 2 columns but the fit has 3"):
        fit.predict(X[:, :2])
    with pytest.raises(ValueError, match="X has a missing value"):
        fit.predict(spoiled(X, (0, 0), np.nan))
