"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.admm.experiment import CORRELATION, LOOSE, ROWS, TOL, TRUTH, Settings


def _solve(settings: Settings, sliders: Mapping[str, float]) -> str:
    call = "rc.admm(X, y, rc.Lasso(), lam"
    rho, workers = sliders.get("rho", settings.start), int(sliders.get("workers", 1))
    if settings.view == "scale":
        return f"""\
# SSE/2 + summed * |z|, divided by n, is the course's objective.
summed = {sliders["summed"]:g}
z = rc.fit(X, y, rc.Lasso(), summed / len(y)).coef"""
    if settings.view == "moments":
        return f"""\
blocks = np.array_split(np.arange(len(y)), {workers})
parts = [rc.block_moments(X[rows], y[rows]) for rows in blocks]
z = rc.path_from_moments(parts, rc.Lasso(), [lam]).coefs[0]"""
    if settings.view == "stop":
        return f"""\
for step in {call}, rho={rho:g}):
    if step.primal <= {LOOSE}:  # the mistake: step.dual is not checked
        break
z = step.z"""
    if settings.view == "speed":
        return f"*_, last = {call}, rho={rho:g}, tol={TOL})\nz = last.z"
    if settings.view == "steps":
        return f"""\
gram, corr, rho = X.T @ X / len(y), X.T @ y / len(y), {rho:g}
inverse = np.linalg.inv(gram + rho * np.eye(len(corr)))  # once; the library uses Cholesky
z = u = np.zeros(len(corr))
for _ in range({(int(sliders["update"]) + 1) // 3}):
    x = inverse @ (corr + rho * (z - u))
    z = rc.soft_threshold(x + u, lam / rho)
    u = u + x - z"""
    options = f"rho={rho:g}, adapt=True" if settings.view == "adapt" else f"blocks={workers}"
    return f"""\
steps = {call}, {options}, tol=0)
for _ in range({sliders["round"]:g}):
    z = next(steps).z"""


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore import data

truth = {TRUTH}
sample = data.linear_sample({ROWS}, truth, correlation={CORRELATION}, seed={settings.seed})
X, y, lam = data.standardized(sample.X), sample.y - sample.y.mean(), {settings.lam}
answer = rc.fit(X, y, rc.Lasso(), lam).coef

{_solve(settings, sliders)}

print(f"non-zero: {{np.count_nonzero(z)}}")
print(f"largest error: {{np.abs(z - answer).max():.4f}}")
"""
