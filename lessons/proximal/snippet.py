"""Code that prints the numbers on screen."""

import inspect
from collections.abc import Mapping

import regcore as rc
from lessons.proximal import experiment as ex
from lessons.proximal.experiment import Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    views = {"moves": _moves, "prox": _prox, "race": _race, "stream": _stream, "gallery": _gallery}
    return "import numpy as np\nimport regcore as rc\n" + views[settings.view](settings, sliders)


def _penalty(name: str, p: int) -> str:
    if name == "non_negative":
        return f"""\
from regcore import Penalty
from regcore.arrays import Array

{inspect.getsource(rc.NonNegativeLasso)}
penalty = NonNegativeLasso()"""
    group = f"GroupLasso({[j // ex.GROUP_SIZE for j in range(p)]})"
    calls = {"lasso": "Lasso()", "ridge": "Ridge()", "fused": "FusedLasso()", "group": group}
    return f"\npenalty = rc.{calls[name]}"


def _sample(n: int, correlation: float, seed: int) -> str:
    return f"""\
from regcore import data

truth = {ex.TRUTH}
sample = data.linear_sample({n}, truth, correlation={correlation}, seed={seed})
X, y = data.standardized(sample.X), sample.y - sample.y.mean()"""


def _moves(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
{_penalty(settings.penalty, 2)}
X = np.sqrt(2) * np.linalg.cholesky({ex.GRAM}).T
y = X @ {ex.LEAST_SQUARES}
beta, lam, step = np.array({ex.START}), {ex.MOVES_LAM}, {ex.MOVES_STEP}

for _ in range({sliders["iteration"]:.0f}):
    v = beta + step * (y - X @ beta) @ X / len(y)  # downhill on the loss
    beta = penalty.prox(v, step * lam)

print("after gradient:", *(f"{{b:.2f}}" for b in v))
print("after prox:", *(f"{{b:.2f}}" for b in beta))
"""


def _prox(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
{_penalty(settings.penalty, len(ex.POINT))}
v = np.array({ex.POINT})
print(*(f"{{b:.2f}}" for b in penalty.prox(v, {sliders["threshold"]:g})))
"""


def _gallery(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\

v = np.array({ex.POINT})
for penalty in rc.Lasso(), rc.Ridge(), rc.NonNegativeLasso(), rc.FusedLasso():
    out = penalty.prox(v, {sliders["threshold"]:g})
    print(f"{{type(penalty).__name__}}: {{np.sum(out == 0)}} zeros, sum {{out.sum():.2f}}")
"""


def _race(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
{_sample(ex.RACE_ROWS, ex.RACE_CORRELATION, settings.seed)}
lasso, lam, L = rc.Lasso(), {settings.lam}, rc.lipschitz(X)
minimum = rc.diagnose(X, y, lasso, lam, rc.fit(X, y, lasso, lam).coef).objective[0]

for name, fast in ("ISTA", False), ("FISTA", True):
    solver = rc.proximal_gradient(X, y, lasso, lam, step={sliders["step"]:g} / L, accelerate=fast)
    for _ in range({ex.ITERATIONS}):
        beta = next(solver).coef
    objective = rc.diagnose(X, y, lasso, lam, beta).objective[0]
    excess = max(objective - minimum, {ex.ROUNDING:g})  # anything less is rounding
    print(f"{{name}}: objective {{objective:.3g}}, above minimum {{excess:.2g}}")
"""


def _stream(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
{_sample(ex.STREAM_ROWS, 0, settings.seed)}
lasso, lam = rc.Lasso(), {ex.STREAM_LAM}

rng = np.random.default_rng([{settings.seed}, 1])
draws = rng.integers(len(y), size=({ex.UPDATES}, {sliders["batch"]:.0f}))
batches = ((X[rows], y[rows]) for rows in draws)
step, decay = {ex.STREAM_STEP}, {ex.DECAY * settings.decay}
*_, last = rc.online_proximal(batches, lasso, lam, step=step, decay=decay)
best = rc.fit(X, y, lasso, lam).coef

print("non-zero:", np.count_nonzero(last.coef), "against", np.count_nonzero(best))
print(f"distance: {{np.linalg.norm(last.coef - best):.3f}}")
"""
