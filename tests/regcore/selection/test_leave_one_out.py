import numpy as np
import pytest

import regcore as rc
from tests.regcore import samples


def one_row_has_its_own_column(seed):
    X, y = samples.ordinary(seed)
    return np.column_stack([X, np.arange(len(y)) == 7]), y


def just_enough_columns(seed):
    return samples.ordinary(seed, n=12, p=11)


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"standardize": True}])
@pytest.mark.parametrize(
    "make",
    [
        samples.ordinary,
        samples.duplicates,
        samples.full_one_hot,
        samples.mixed_units,
        samples.more_columns_than_rows,
        just_enough_columns,
        one_row_has_its_own_column,
    ],
)
def test_it_equals_explicit_refits(make, options):
    X, y = make(0)
    lams, rows = [0.3, 0, 1e-9, 1e-3, 50], np.arange(len(y))
    refits = [rc.path(X[rows != i], y[rows != i], rc.Ridge(), lams, **options) for i in rows]
    errors = np.array([(path.predict(X[[i]])[:, 0] - y[i]) ** 2 for i, path in enumerate(refits)])
    result = rc.leave_one_out(X, y, lams, **options)
    assert result.errors == pytest.approx(errors, rel=1e-6, abs=1e-9)
    assert result.se == pytest.approx(errors.std(axis=0, ddof=1) / np.sqrt(len(y)), rel=1e-6)
    assert result.mean[lams.index(result.lam_min)] == result.mean.min()


def test_a_constant_column_leaves_the_mean_of_the_others():
    assert rc.leave_one_out([[1], [1], [1]], [0, 0, 3], [1]).errors[:, 0] == pytest.approx(
        [2.25, 2.25, 9]
    )


@pytest.mark.parametrize(
    ("X", "y", "cause"), [([[1]], [1], "two rows"), ([[1], [np.nan]], [1, 2], "NaN")]
)
def test_bad_input(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        rc.leave_one_out(X, y)
