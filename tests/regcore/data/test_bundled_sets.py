import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from statsmodels.datasets import macrodata, nile

from regcore.data import BUNDLED, load


@pytest.mark.parametrize("name", BUNDLED)
def test_every_set_is_complete_credited_and_read_only(name):
    data = load(name)
    assert data.X.shape == (len(data.y), len(data.names))
    assert np.isfinite(data.X).all()
    assert data.credit
    assert not data.X.flags.writeable


def test_copies_match_their_sources():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    assert_allclose(load("diabetes").X, X)
    assert_allclose(load("diabetes").y, y)
    assert_allclose(load("nile").y, nile.load().data["volume"])


def test_the_macro_label_is_growth_over_the_next_four_quarters():
    data, gdp = load("macro"), np.log(macrodata.load().data["realgdp"].to_numpy())
    assert (data.horizon, str(data.dates[0])) == (4, "1959-04-01")
    assert_allclose(data.y, 100 * (gdp[5:] - gdp[1:-4]), atol=1e-9)
    assert_allclose(data.X[:, 0], 400 * np.diff(gdp)[:-4], atol=1e-9)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(ValueError, match="name must be one of diabetes"):
        load("iris")
