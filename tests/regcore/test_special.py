import numpy as np
import pytest
from scipy import special

from regcore.special import log_normal_cdf, sigmoid, student_cdf

POINTS = np.r_[-1e4, -800, np.linspace(-45, 12, 400), 800]


def test_they_agree_with_scipy():
    assert sigmoid(POINTS) == pytest.approx(special.expit(POINTS), rel=1e-13, abs=1e-300)
    assert log_normal_cdf(POINTS) == pytest.approx(special.log_ndtr(POINTS), rel=1e-13, abs=1e-15)
    df = np.array([1, 2, 3, 4, 7, 30, 55, 1001])[:, None]
    assert student_cdf(POINTS, df) == pytest.approx(special.stdtr(df, POINTS), abs=1e-14)
