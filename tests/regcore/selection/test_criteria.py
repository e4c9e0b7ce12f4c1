import numpy as np
import pytest
import statsmodels.api as sm

import regcore as rc
from tests.regcore.samples import duplicates, more_columns_than_rows, ordinary


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("a", [0, 0.4, 1])
@pytest.mark.parametrize("make", [ordinary, duplicates])
def test_they_agree_with_a_direct_computation(make, a, standardize):
    (X, y), lams, n = make(1), [0, 0.03, 0.4, 1e3], 50
    result = rc.information_criteria(X, y, rc.ElasticNet(a), lams, standardize=standardize)

    def fitted(target):
        return rc.path(X, target, rc.ElasticNet(a), lams, standardize=standardize).predict(X)

    # The degrees of freedom are how much the fitted values follow their own y.
    df = sum((fitted(y + 1e-6 * np.eye(n)[i]) - fitted(y))[:, i] / 1e-6 for i in range(n))
    rss, noise = (
        ((y - fitted(y)) ** 2).sum(axis=1),
        sm.OLS(y, sm.add_constant(X[:, :6])).fit().scale,
    )
    assert result.df == pytest.approx(df, abs=1e-4)
    assert result.aic == pytest.approx(n * np.log(rss / n) + 2 * df, abs=1e-3)
    assert result.bic == pytest.approx(n * np.log(rss / n) + np.log(n) * df, abs=1e-3)
    assert result.cp == pytest.approx((rss + 2 * df * noise) / n, abs=1e-4)
    assert result.best("bic") == lams[result.bic.argmin()]


def test_they_say_when_they_do_not_apply():
    X, y = more_columns_than_rows(0)
    result = rc.information_criteria(X, y, rc.Lasso())
    assert np.isnan(result.cp).all()
    for criterion, cause in (("aic", "without limit"), ("bic", "without limit"), ("cp", "noise")):
        with pytest.raises(ValueError, match=f"{criterion} does not apply.*{cause}"):
            result.best(criterion)
    assert rc.information_criteria(X, y, rc.Lasso(), noise_variance=1).best("cp") > 0
