import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.preprocessing import scale

import regcore as rc
from tests.regcore.samples import ordinary


@pytest.mark.parametrize("method", ["half", "bootstrap"])
def test_it_equals_a_loop_that_scales_each_resample(method):
    (X, y), rng, lams = ordinary(), np.random.default_rng(3), [0.05, 0.6]
    resamples = [
        rng.permutation(50)[:25] if method == "half" else rng.integers(50, size=50)
        for _ in range(110)
    ]
    chosen = [
        [Lasso(lam, tol=1e-12).fit(scale(X[r]), y[r]).coef_ != 0 for lam in lams] for r in resamples
    ]
    result = rc.stability_selection(
        X, y, rc.Lasso(), lams, 110, seed=3, method=method, standardize=True
    )
    assert result.frequencies == pytest.approx(np.mean(chosen, axis=0))
    assert result.converged


@pytest.mark.parametrize("bad", [{"resamples": 0}, {"method": "jackknife"}, {"seed": -1}])
def test_bad_input_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        rc.stability_selection(*ordinary(), rc.Lasso(), **bad)
