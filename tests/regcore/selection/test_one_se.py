import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc


def test_known_choices():
    mean, se = [1.048, 1.012, 0.987, 1.005, 1.063], [0.062, 0.058, 0.054, 0.051, 0.049]
    assert rc.one_se_rule([0.001, 0.01, 0.1, 1, 10], mean, se) == (0.1, 1)
    assert rc.one_se_rule([0.1, 1, 10], [0.50, 0.48, 0.51], 0.04) == (1, 10)


@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_the_grid_does_not_matter(step):
    errors = np.add.outer([0, 0.4, 0.4, 0.4], [0.88, 0.78, 0.7, 0.75, 0.8][::step])
    mean, se = rc.mean_and_se(errors)
    assert_allclose(se, 0.1)
    assert rc.one_se_rule([1, 0.5, 0.1, 0.01, 0.001][::step], mean, se) == (0.1, 0.5)


def test_ties_go_to_the_larger_lam():
    assert rc.one_se_rule([1, 3, 2], [5, 5, 5], 0) == (3, 3)


def test_folds_are_weighted_by_size():
    assert_allclose(rc.mean_and_se([[0], [4]], sizes=[3, 1]), [[1], [np.sqrt(3)]])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (rc.mean_and_se, ([[1], [np.nan]],), "fold_errors has a missing value"),
        (rc.mean_and_se, ([1, 2],), "fold_errors needs a row per fold"),
        (rc.mean_and_se, ([[1], [2]], [1, 2, 3]), "sizes needs"),
        (rc.mean_and_se, ([[1], [2]], [1, -1]), "sizes needs"),
        (rc.one_se_rule, ([1, 2], [1], 0), "one value for each of the 2 lams"),
        (rc.one_se_rule, ([1, 2], [1, 2], -1), "se must not be negative"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
