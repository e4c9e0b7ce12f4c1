"""Published numbers, and small cases that can be checked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from regcore.data import load, near_twins

# The λ at each event of the lasso path on standardised diabetes (Efron et al., 2004).
KNOTS = (
    *(45.16003002046289, 42.30034307789051, 21.542051665168533, 15.03407749594129),
    *(6.189630875354824, 4.223038464356909, 3.280320549770641, 0.9504071158263093),
    *(0.26053983569336436, 0.242022719571124, 0.10379984848103485, 0.062331338135545734),
)
# NIST's certified values, intercept first.
LONGLEY = (
    *(-3482258.63459582, 15.0618722713733, -0.035819179292591, -2.02022980381683),
    *(-1.03322686717359, -0.0511041056535807, 1829.15146461355),
)


@pytest.mark.parametrize("penalty", [rc.Ridge(), rc.Lasso()], ids=repr)
@pytest.mark.parametrize("standardize", [False, True])
def test_longley_matches_nist(penalty, standardize):
    data = load("longley")
    fit = rc.fit(data.X, data.y, penalty, 0, standardize=standardize)
    assert_allclose([fit.intercept, *fit.coef], LONGLEY, rtol=1e-10)


def test_diabetes_columns_enter_and_leave_at_the_published_knots():
    data = load("diabetes")
    either_side = np.outer(KNOTS, [1 + 1e-8, 1 - 1e-8]).ravel()
    active = (rc.path(data.X, data.y, rc.Lasso(), either_side, standardize=True).coefs != 0) * 1
    events = (active[1::2] - active[::2]) @ np.arange(1, 11)
    assert events.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]


def test_five_diabetes_coefficients_change_sign_under_ridge_while_the_norm_falls():
    data = load("diabetes")
    lams = np.geomspace(1e-6, 1e4, 200)
    coefs = rc.path(data.X, data.y, rc.Ridge(), lams, standardize=True).coefs * data.X.std(axis=0)
    assert np.count_nonzero(np.ptp(np.sign(coefs), axis=0)) == 5
    assert (np.diff(np.linalg.norm(coefs, axis=1)) < 0).all()


@pytest.mark.parametrize("solver", ["auto", "cd"])
def test_the_near_twins_run(solver):
    data = near_twins()
    ridge, lasso = (
        rc.fit(data.X, data.y, p, 0.05, solver=solver) for p in (rc.Ridge(), rc.Lasso())
    )
    assert_allclose(ridge.coef, [1.0348052927, -0.0042421264, 0.9766647161], rtol=0, atol=1e-10)
    assert_allclose(lasso.coef, [1.37262710, 0, 0.63913526], rtol=0, atol=1e-8)
    assert lasso.coef[1] == 0


def test_the_four_row_ridge_run():
    X, y = [[1, 1], [1, 1.01], [1, 0.99], [1, 1]], [2, 2.05, 1.97, 2]
    coefs = rc.path(X, y, rc.Ridge(), np.array([0, 0.1, 1]) / 4, intercept=False).coefs
    assert_allclose(coefs, [[-1.995, 4], [0.98715, 0.99317], [0.89083, 0.89146]], rtol=0, atol=5e-6)


LINE = np.column_stack([np.arange(1, 8), np.full(7, 0.1)]), np.arange(2, 15, 2)
TWINS = [[1, 1], [1, 1], [-1, -1], [-1, -1]], [3, 3, -3, -3]
OFF_CENTRE = [[11, 1], [11, -1], [9, 1], [9, -1]], [9, 7, 3, 1]
COMES_BACK = (
    [[-2, 3, 0], [-1, 0, 2], [0, 3, -2], [-2, -2, -3], [-3, -2, -1], [2, -1, -3]],
    [-1, 1, -5, -3, 5, 3],
)
SMALL = {  # X, y, λ, a, then the intercept and coefficients
    "constant column": (*LINE, 1, 1, [1, 1.75, 0]),
    "duplicate columns": (*TWINS, 1, 0.5, [0, 1, 1]),
    "at lam_max": (*OFF_CENTRE, 6, 0.5, [5, 0, 0]),
    "below lam_max": (*OFF_CENTRE, 5.94, 0.5, [5 - 30 / 397, 3 / 397, 0]),
    "one feature": ([[1], [1], [-1], [-1]], [4, 4, -2, -2], 1, 0.5, [1, 5 / 3]),
    "constant y": ([[1, 1], [1, -1], [-1, 1], [-1, -1]], [7, 7, 7, 7], 0.1, 1, [7, 0, 0]),
    "a zero comes back": (
        *(*COMES_BACK, 0.5, 1),
        [0.8693047196274377, 0.07162504425501581, -0.9537024428769837, 0.547482229908221],
    ),
}


@pytest.mark.parametrize("solver", ["auto", "cd"])
@pytest.mark.parametrize("case", SMALL)
def test_small_cases(case, solver):
    X, y, lam, a, expected = SMALL[case]
    fit = rc.fit(X, y, rc.ElasticNet(a), lam, solver=solver)
    assert_allclose([fit.intercept, *fit.coef], expected, atol=1e-10)
    assert (fit.coef == 0).tolist() == [value == 0 for value in expected[1:]]


def test_least_squares_on_nearly_equal_columns():
    X, y = [[1, 1.01], [1, 0.99], [-1, -0.99], [-1, -1.01]], [1.02, 0.98, -0.98, -1.02]
    fit = rc.fit(X, y, rc.Lasso(), 0)
    assert_allclose([fit.intercept, *fit.coef], [0, -1, 2], atol=1e-10)
    assert fit.certificate.kind == "kkt_residual"


@pytest.mark.parametrize("unit", [1, 1e-20])
def test_a_standardised_line_beside_a_constant(unit):
    fit = rc.fit(LINE[0] * [unit, 1], LINE[1], rc.Lasso(), 1, standardize=True)
    assert_allclose([fit.intercept, fit.coef[0] * unit, fit.coef[1]], [2, 1.5, 0])


def test_the_lasso_fixes_only_the_sum_of_duplicates():
    coef = rc.fit(*TWINS, rc.Lasso(), 1).coef
    assert coef.sum() == pytest.approx(2)
    assert coef.min() >= 0


def test_lam_max_centres_and_divides_by_the_l1_share():
    assert rc.lam_max(*OFF_CENTRE, rc.ElasticNet(0.5)) == 6
