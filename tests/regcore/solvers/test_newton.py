from itertools import islice

import numpy as np
import pytest

import regcore as rc
from regcore.solvers.textbook.newton import newton


def test_the_first_step_by_hand():
    step = next(newton(np.array([[-1.0], [1.0]]), np.array([0.0, 1.0]), 0.1))
    assert step.weights.tolist() == [0.25, 0.25]
    assert step.working_response.tolist() == [-2, 2]
    assert (step.intercept, *step.coef) == pytest.approx((0, (0.5 - 0.1) / 0.25))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("lam", "a"), [(0, 1), (0.05, 0), (0.05, 0.5), (0.05, 1)])
def test_it_ends_where_the_fast_solver_does(lam, a, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, size=(100, 4))
    y = (X[:, 0] - X[:, 1] / 2 > rng.logistic(size=100)).astype(float)
    *_, last = islice(newton(X, y, lam, a), 10)
    fit = rc.fit(X, y, rc.ElasticNet(a), lam, loss="logistic")
    assert (last.intercept, *last.coef) == pytest.approx((fit.intercept, *fit.coef), abs=1e-9)


def test_other_labels_are_refused():
    with pytest.raises(ValueError, match="only 0 and 1"):
        next(newton(np.eye(2), np.array([-1.0, 1.0]), 0.1))
