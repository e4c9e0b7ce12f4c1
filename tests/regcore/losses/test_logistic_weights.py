from dataclasses import replace

import numpy as np
import pytest

import regcore as rc
from regcore.losses.logistic import LogLoss
from regcore.prepare.grid import default_grid
from regcore.prepare.options import Options
from regcore.solvers.fast.proximal_newton import logistic_path

GROUPS = [0, 0, 1, 1, 2, 2]
PENALTIES = [rc.Lasso(), rc.Ridge(), rc.GroupLasso(GROUPS, [0, 1, 1]), rc.FusedLasso()]


def weighted_and_repeated(intercept=True):
    rng = np.random.default_rng(0)
    X, counts = rng.normal(size=(80, 6)), rng.integers(1, 5, size=80)
    X -= np.average(X, axis=0, weights=counts)
    y = (X[:, 0] - X[:, 3] > rng.logistic(size=80)).astype(float)
    repeated = LogLoss(X.repeat(counts, axis=0), y.repeat(counts), intercept)
    return LogLoss(X, y, intercept, counts / counts.mean()), repeated


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", PENALTIES)
def test_whole_weights_equal_repeated_rows(penalty, intercept):
    weighted, repeated = weighted_and_repeated(intercept)
    lams = default_grid(repeated, penalty, 10**6)  # so many rows that the pilot sets the bottom
    assert default_grid(weighted, penalty, 10**6) == pytest.approx(lams, rel=1e-4)
    lams = np.append(lams[::4], 0)
    *ours, verdicts = logistic_path(weighted, penalty, lams, Options())
    *theirs, _ = logistic_path(repeated, penalty, lams, Options())
    assert verdicts.converged.all()
    assert ours[0] == pytest.approx(theirs[0], abs=1e-8)
    assert ours[1] == pytest.approx(theirs[1], abs=1e-8)


def test_the_certificate_counts_the_weights():
    weighted, repeated = weighted_and_repeated(intercept=False)
    fits, lams = np.array([[0, 1.0, 0, 0, -1, 0, 0]]), np.array([0.01])
    gap, same, other = (
        problem.judge(rc.Lasso(), lams, fits, 1e-9).value
        for problem in (weighted, repeated, replace(weighted, weights=None))
    )
    assert gap == pytest.approx(same)
    assert gap != pytest.approx(other)
