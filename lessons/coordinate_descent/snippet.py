"""Code that repeats the updates on screen, and checks them against scikit-learn."""

from collections.abc import Mapping

from lessons.coordinate_descent.experiment import LEAST_SQUARES, ROWS, WARM, Settings
from lessons.coordinate_descent.solvers import FULL_SWEEP_EVERY

NEW_COEFFICIENT = {
    "no_divide": "rc.soft_threshold(c, lam * a) / (1 + lam * (1 - a))  # BUG: no s",
    "half_scaled": "rc.soft_threshold(c, lam * a / (s + lam * (1 - a)))  # BUG: c is not divided",
}
VISITED = {
    "active": f"range(p) if sweep % {FULL_SWEEP_EVERY} == 0 else np.flatnonzero(beta)",
    "no_return": "range(p) if sweep == 0 else np.flatnonzero(beta)  # BUG: no way back in",
}


def _loop(solver: str, count: int) -> str:
    if solver == "subgradient":
        return f"""\
L = np.linalg.norm(X, 2) ** 2 / n + lam * (1 - a)
for k in range(1, {count} + 1):
    slope = X.T @ (X @ beta - y) / n + lam * (a * np.sign(beta) + (1 - a) * beta)
    beta = beta - slope / (L * k**0.5)"""
    right = "rc.soft_threshold(c, lam * a) / (s + lam * (1 - a))  # threshold, divide"
    return f"""\
def columns():
    for sweep in itertools.count():
        yield from {VISITED.get(solver, "range(p)")}

residual = y - X @ beta
for j in itertools.islice(columns(), {count}):
    partial = residual + X[:, j] * beta[j]  # add the column back
    c = X[:, j] @ partial / n  # correlate
    beta[j] = {NEW_COEFFICIENT.get(solver, right)}
    residual = partial - X[:, j] * beta[j]  # subtract"""


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    warm = f"rc.fit(X, y, rc.ElasticNet(a), {WARM} * lam, intercept=False).coef.copy()"
    imports = "" if settings.solver == "subgradient" else "import itertools\n"
    return f"""\
{imports}import numpy as np
import regcore as rc

n, p, r, s = {ROWS}, {settings.columns}, {settings.correlation}, {settings.s}
lam, a = {settings.lam}, {settings.a}

# Centred columns with mean square s, and correlation r between neighbours.
Z = np.random.default_rng(0).normal(size=(n, p + 1))
Q = np.linalg.qr(Z - Z.mean(axis=0))[0] * n**0.5
X = Q[:, :p] @ np.linalg.cholesky(s * r ** np.abs(np.arange(p) - np.arange(p)[:, None])).T
y = X @ {LEAST_SQUARES[settings.columns]} + Q[:, p]
beta = {warm if settings.warm else "np.zeros(p)"}

{_loop(settings.solver, round(sliders["update"]))}

def show(name, coef):
    report = rc.diagnose(X, y, rc.ElasticNet(a), lam, coef, intercept=False)
    print(f"{{name}}: objective {{report.objective[0]:.5g}}, exact zeros {{sum(coef == 0)}},",
          f"certified {{report.optimal[0]}}")

show("this solver", beta)
try:
    from sklearn.linear_model import ElasticNet  # needs: pip install scikit-learn
except ImportError:
    print("scikit-learn is not installed, so the check against it is skipped")
else:
    model = ElasticNet(lam, l1_ratio=a, fit_intercept=False, tol=1e-12, max_iter=10**6).fit(X, y)
    show("scikit-learn", model.coef_)
    print("same coefficients:", np.allclose(beta, model.coef_, rtol=0, atol=1e-6))
"""
