"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.admm.experiment import CORRELATION, LOOSE, ROWS, TOL, TRUTH, Settings

CALL = "rc.admm(X, y, rc.Lasso(), lam"


def _steps(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
gram, corr, rho = X.T @ X / len(y), X.T @ y / len(y), {settings.start:g}
inverse = np.linalg.inv(gram + rho * np.eye(len(corr)))  # once; the library uses Cholesky
x = z = w = np.zeros(len(corr))
for update in range({sliders["update"]:.0f}):  # three make a round
    if update % 3 == 0:
        x = inverse @ (corr + rho * (z - w))
    elif update % 3 == 1:
        z = rc.soft_threshold(x + w, lam / rho)
    else:
        w = w + x - z
print(f"non-zero in x: {{np.count_nonzero(x)}}")"""


def _speed(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
for name, adapt in ("adaptive", True), ("fixed", False):
    steps = list({CALL}, rho={sliders["rho"]:g}, adapt=adapt, tol={TOL}))
    print(f"rounds, {{name}}: {{len(steps)}}")
z = steps[-1].z"""


def _adapt(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
steps = {CALL}, rho={settings.start:g}, adapt=True, tol={TOL})
for _ in range({sliders["round"]:g}):
    step = next(steps)
z = step.z
print(f"rho: {{step.rho:.3g}}")
print(f"factorisations: {{step.factorisations}}")"""


def _stop(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
for rounds, step in enumerate({CALL}, rho={sliders["rho"]:g}), 1):
    if step.primal <= {LOOSE}:  # the mistake: step.dual is not checked
        break
z = step.z
print(f"rounds: {{rounds}}")
print(f"dual residual: {{step.dual:.4f}}")"""


def _scale(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
# SSE/2 + summed * |z|, divided by n, is the course's objective.
summed = {sliders["summed"]:g}
z = rc.fit(X, y, rc.Lasso(), summed / len(y)).coef
print(f"lam fitted: {{summed / len(y):.3g}}")
print(f"summed should be: {{len(y) * lam:g}}")"""


def _moments(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
blocks = np.array_split(np.arange(len(y)), {sliders["workers"]:.0f})
parts = [rc.block_moments(X[rows], y[rows]) for rows in blocks]
z = rc.path_from_moments(parts, rc.Lasso(), [lam]).coefs[0]
print(f"numbers sent: {{sum(1 + part.mean.size + part.scatter.size for part in parts):,}}")"""


def _consensus(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
steps, sent = {CALL}, blocks={sliders["workers"]:.0f}, tol=0), 0
for _ in range({sliders["round"]:g}):
    step = next(steps)
    sent += 2 * step.xs.size  # a target to each worker, and its x back
z = step.z
print(f"numbers sent: {{sent:,}}")"""


SOLVE = {
    "steps": _steps,
    "speed": _speed,
    "adapt": _adapt,
    "stop": _stop,
    "scale": _scale,
    "moments": _moments,
    "consensus": _consensus,
}


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore import data

truth = {TRUTH}
sample = data.linear_sample({ROWS}, truth, correlation={CORRELATION}, seed={settings.seed})
X, y, lam = data.standardized(sample.X), sample.y - sample.y.mean(), {settings.lam}
answer = rc.fit(X, y, rc.Lasso(), lam).coef

{SOLVE[settings.view](settings, sliders)}
print(f"non-zero: {{np.count_nonzero(z)}}")
print(f"largest error: {{np.abs(z - answer).max():.3f}}")
"""
