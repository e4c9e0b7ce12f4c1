from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from tests.regcore.oracles import assert_optimal, objective
from tests.regcore.samples import ordinary

each_mix = pytest.mark.parametrize("a", [0, 0.5, 1])


@each_mix
def test_each_step_shows_its_arithmetic_and_never_raises_the_objective(a):
    X, y = ordinary()
    X, y, coef = X - X.mean(axis=0), y - y.mean(), np.zeros(6)
    for count, step in enumerate(islice(rc.coordinate_descent(X, y, 0.3, a), 30)):
        j, x = count % 6, X[:, count % 6]
        assert (step.column, step.old) == (j, coef[j])
        assert step.correlation == pytest.approx(np.mean(x * (y - X @ coef + x * coef[j])))
        assert step.divisor == pytest.approx(x.var() + 0.3 * (1 - a))
        assert step.coef[j] == step.new == step.thresholded / step.divisor
        assert objective(X, y, step.coef, 0.3, a) <= objective(X, y, coef, 0.3, a) + 1e-14
        coef = step.coef


def test_orthogonal_columns_need_one_sweep_even_as_small_integers():
    X, y = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]], dtype=np.int8) * 100, [4, 2, -2, -4]
    *_, last = rc.coordinate_descent(X, y, 50, order=[1, 0])
    assert_allclose(last.coef, [0.025, 0.005])


def test_a_warm_start_is_used_and_left_alone():
    X, y = ordinary()
    start = np.ones(6)
    assert next(rc.coordinate_descent(X, y, 0.3, start=start)).coef[1:].tolist() == [1] * 5
    assert (start == 1).all()
    with pytest.raises(ValueError, match="start needs one value for each of the 6 columns"):
        next(rc.coordinate_descent(X, y, 0.3, start=start[:2]))


@each_mix
@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"intercept": False}], ids=str)
def test_run_to_the_end_it_is_exact(a, options):
    X, y = ordinary()
    path = rc.path(X, y, rc.ElasticNet(a), [0.1, 1, 0], solver="cd", **options)
    assert_optimal(X, y, path, a, tol=1e-12, **options)


def test_folds_get_the_same_errors_from_either_solver():
    problem = *ordinary(), rc.Lasso(), rc.k_folds(50, 3), [1, 0.1]
    by_descent = rc.cross_validate(*problem, solver="cd")
    assert_allclose(by_descent.fold_errors, rc.cross_validate(*problem).fold_errors, rtol=1e-11)
