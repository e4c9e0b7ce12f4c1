import numpy as np
import pytest
from scipy.special import expit

import regcore as rc
from lessons.conventions.calls import CALLS, IN_R, LOG_LOSS, call, everywhere
from lessons.conventions.experiment import sample
from lessons.kit import Text

# Neither centred nor standardised, so a call that mishandles either is caught.
X, Y, LAM = sample()[0] * [2, 1, 0.5] + 0.5, sample()[1], 0.05
MIXES = (0, 0.3, 1)


def settings(a, lam=LAM):
    return everywhere("course", lam, a, len(Y), Y.std())


def pasted(name, setting, y):
    scope = {"np": np, "X": X, "y": y}
    exec(call(name, setting), scope)
    fit = scope["fit"]
    if name == "statsmodels":
        return fit.params
    if name.startswith("sklearn"):
        return np.append(fit.intercept_, fit.coef_)
    return np.append(fit.intercept, fit.coef)


@pytest.mark.parametrize(
    ("name", "a"),
    [(n, a) for a in MIXES for n, s in settings(a).items() if s and n not in IN_R + LOG_LOSS],
)
def test_each_python_call_gives_the_courses_fit(name, a):
    fit = rc.fit(X, Y, rc.ElasticNet(a), LAM)
    assert fit.coef.any()
    assert pasted(name, settings(a)[name], Y) == pytest.approx([fit.intercept, *fit.coef], abs=1e-6)


@pytest.mark.parametrize(("a", "lam"), [*((a, LAM) for a in MIXES), (0, 0)])
def test_the_logistic_call_minimises_the_mean_log_loss_plus_our_penalty(a, lam):
    name, labels = "sklearn.LogisticRegression", (np.median(Y) < Y).astype(int)
    labels[::7] ^= 1  # so that the classes overlap
    intercept, *coef = pasted(name, settings(a, lam)[name], labels)
    errors, coef = labels - expit(intercept + X @ coef), np.array(coef)
    assert coef.any()
    assert errors.mean() == pytest.approx(0, abs=1e-6)
    step = coef + X.T @ errors / len(Y) - lam * (1 - a) * coef
    assert rc.soft_threshold(step, lam * a) == pytest.approx(coef, abs=1e-6)


@pytest.mark.parametrize("a", MIXES)
def test_conversion_goes_both_ways(a):
    for name, setting in settings(a).items():
        if setting:
            back = everywhere(name, setting.value, setting.l1_ratio, len(Y), Y.std())["course"]
            assert (back.value, back.l1_ratio) == pytest.approx((LAM, a))


def test_a_library_that_cannot_fit_the_mix_gets_no_value():
    unable = {name for name, setting in settings(0.3).items() if setting is None}
    assert unable == {"sklearn.Ridge", "sklearn.Lasso", "MASS.lm.ridge"}


def test_every_convention_has_a_call_a_name_and_a_rule():
    t = Text("conventions")
    for name in rc.CONVENTIONS:
        assert name in CALLS
        assert f"libraries.{name}" in t
        assert f"converter.rules.{name}" in t
