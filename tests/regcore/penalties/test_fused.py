import numpy as np
import pytest

import regcore as rc
from regcore.data import load
from tests.regcore.samples import ordinary


@pytest.mark.parametrize("seed", range(60))
def test_the_total_variation_prox_meets_its_optimality_conditions(seed):
    rng = np.random.default_rng(seed)
    point, step = rng.normal(0, 3, rng.integers(1, 40)).round(seed % 3), 10 ** rng.uniform(-2, 2)
    answer = rc.FusedLasso().prox(point, step)
    tension, jumps = np.cumsum(answer - point), np.diff(answer)
    assert abs(tension[-1]) < 1e-10
    assert (np.abs(tension) <= step + 1e-10).all()
    real = np.abs(jumps) > 1e-12
    assert tension[:-1][real] == pytest.approx(step * np.sign(jumps[real]))


def test_the_nile_breaks_once_after_1898():
    flow = load("nile").y
    coef = rc.fit(np.eye(100), flow, rc.FusedLasso(), 10, intercept=False).coef
    assert coef == pytest.approx([1062.0357142857142] * 28 + [863.8611111111111] * 72, abs=1e-8)
    assert len(set(coef)) == 2
    assert rc.lam_max(np.eye(100), flow, rc.FusedLasso(), intercept=False) == pytest.approx(49.952)


def test_a_constant_column_follows_its_neighbours_without_moving_the_predictions():
    X, y = ordinary()
    X[:, 1] = 5
    fit = rc.fit(X, y, rc.FusedLasso(), 0.1)
    assert min(fit.coef[[0, 2]]) <= fit.coef[1] <= max(fit.coef[[0, 2]])
    assert fit.predict(X).mean() == pytest.approx(y.mean())
