"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.logistic.experiment import FOLDS, L1_SHARES, TRUE_INTERCEPT, TRUTH, Settings

FIT = """\
fit = rc.fit(X, y, penalty, lam, loss="logistic")
print(f"value {fit.coef[0]:.2f}, momentum {fit.coef[1]:.2f}, intercept {fit.intercept:.2f}")
print(f"wrong labels: {np.mean(fit.predict(X) != y):.1%}")
"""
VALIDATE = f"""
cv = rc.cross_validate(X, y, penalty, rc.k_folds(len(y), {FOLDS}, seed=0), [lam], loss="logistic")
print(f"validation log-loss: {{cv.mean[0]:.3f}}")
"""
CONVERT = """
# The same fit in scikit-learn: LogisticRegression(C=C, l1_ratio=a, solver="saga")
C = rc.convert(lam, a, target="sklearn.LogisticRegression", n=len(y)).value
print(f"C = {C:.4g}")
"""


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    noise = "" if settings.view == "separable" else " + rng.logistic(size=len(X))"
    more = {"folds": VALIDATE, "sklearn": CONVERT}.get(settings.view, "")
    return f"""\
import numpy as np
import regcore as rc

rng = np.random.default_rng({settings.seed})
X = rng.normal(size={settings.shape})
y = {TRUE_INTERCEPT} + X[:, :2] @ {TRUTH}{noise} > 0  # beat the benchmark?

lam, a = {sliders["lam"]:g}, {L1_SHARES[settings.penalty]}
penalty = rc.ElasticNet(l1_ratio=a)
{FIT}{more}"""
