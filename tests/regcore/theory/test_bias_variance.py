import numpy as np
import pytest

import regcore as rc
from regcore.data import linear_sample, load


def test_it_equals_the_definitions():
    samples = [linear_sample(20, [1, 0, -1], correlation=0.8, noise=2, seed=s) for s in range(30)]
    result = rc.bias_variance(samples, rc.Lasso(), [0, 0.5], noise=2)
    X = np.vstack([sample.X for sample in samples])
    paths = [rc.path(sample.X, sample.y, rc.Lasso(), [0, 0.5]) for sample in samples]
    misses = np.array([path.predict(X) for path in paths]) - X @ samples[0].truth
    assert result.bias2 == pytest.approx((misses.mean(axis=0) ** 2).mean(axis=1))
    assert result.variance == pytest.approx(misses.var(axis=0).mean(axis=1))
    assert result.test_errors == pytest.approx((misses**2).mean(axis=2) + 4)
    assert result.test_error == pytest.approx(result.bias2 + result.variance + 4)
    last = samples[-1]
    assert result.training_errors[-1] == pytest.approx(
        ((paths[-1].predict(last.X) - last.y) ** 2).mean(axis=1)
    )


@pytest.mark.parametrize(
    "samples", [[], [load("longley")] * 2, [linear_sample(9, [1]), linear_sample(9, [2])]]
)
def test_it_needs_one_known_truth(samples):
    with pytest.raises(ValueError, match="same truth"):
        rc.bias_variance(samples, rc.Ridge(), noise=1)
