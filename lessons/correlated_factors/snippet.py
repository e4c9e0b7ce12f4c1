"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.correlated_factors import experiment as ex

CHANGES = {
    "duplicate": "X = np.column_stack([X, X[:, 0]])\n",
    "constant": "X = np.column_stack([X, np.ones(len(y))])\n",
    "rescaled": f"X[:, 0] *= {ex.UNIT}\n",
}


def snippet(settings: ex.Settings, sliders: Mapping[str, float]) -> str:
    lam = f"{sliders['lam']:g}"
    if settings.view == "diabetes":
        return _diabetes(lam)
    if settings.view == "noise":
        return _noise(lam)
    body = {"paths": _paths, "redraws": _redraws, "resamples": _resamples}[settings.view]
    return f"""\
import numpy as np
import regcore as rc

def draw(seed, n, p, r={settings.correlation}):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, p))
    X[:, 1] = r * X[:, 0] + np.sqrt(1 - r**2) * X[:, 1]
    return X, X[:, :3] @ {list(ex.TRUTH)} + rng.standard_normal(n)

{body(settings, lam)}"""


def _paths(settings: ex.Settings, lam: str) -> str:
    n, p = ex.WIDE if settings.change == "wide" else (ex.ROWS, 5)
    return f"""\
X, y = draw({settings.seed}, {n}, {p})
X = (X - X.mean(axis=0)) / X.std(axis=0)
{CHANGES.get(settings.change, "")}
for penalty in rc.Lasso(), rc.ElasticNet({ex.MIX}), rc.Ridge():
    fit = rc.fit(X, y, penalty, lam={lam})
    error = np.mean((y - fit.predict(X)) ** 2)
    print(f"quality {{fit.coef[1]:.3f}}, training error {{error:.3f}}")
"""


def _redraws(settings: ex.Settings, lam: str) -> str:
    return f"""\
samples = [draw(seed, {ex.ROWS}, 5) for seed in range({ex.REDRAWS})]
X_held, y_held = draw({ex.REDRAWS}, {ex.HOLD_OUT}, 5)

for penalty in rc.Lasso(), rc.ElasticNet({ex.MIX}), rc.Ridge():
    fits = [rc.fit(X, y, penalty, lam={lam}) for X, y in samples]
    both = np.mean([fit.coef[:2].all() for fit in fits])
    error = np.mean([(y_held - fit.predict(X_held)) ** 2 for fit in fits])
    print(f"keeps both {{both:.0%}}, hold-out error {{error:.3f}}")
"""


def _resamples(settings: ex.Settings, lam: str) -> str:
    return f"""\
X, y = draw({settings.seed}, {ex.ROWS}, {ex.CANDIDATES})

for penalty in rc.Lasso(), rc.ElasticNet({ex.MIX}):
    result = rc.stability_selection(X, y, penalty, [{lam}], {ex.REDRAWS}, standardize=True)
    value, quality, momentum = result.frequencies[0, :3]
    print(f"value {{value:.0%}}, quality {{quality:.0%}}, momentum {{momentum:.0%}}")
"""


def _diabetes(lam: str) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import load, standardized

data = load("diabetes")
knots = rc.lasso_knots(standardized(data.X), data.y)

# The path is straight between its knots.
for name, path in zip(data.names, knots.coefs.T):
    print(f"{{name}}: {{np.interp({lam}, knots.lams[::-1], path[::-1]):.3f}}")
"""


def _noise(lam: str) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import linear_sample
from scipy import stats

p_values = []
for seed in range({ex.REDRAWS}):
    sample = linear_sample({ex.NOISE_ROWS}, np.zeros({ex.NOISE_COLUMNS}), seed=seed)
    X, y = sample.X, sample.y
    chosen = rc.fit(X, y, rc.Lasso(), lam={lam}, standardize=True).coef != 0

    # The mistake: least squares and its t-tests, on the rows that chose the columns.
    A = np.column_stack([np.ones(len(y)), X[:, chosen]])
    beta, (sse,), *_ = np.linalg.lstsq(A, y, rcond=None)
    df = len(y) - A.shape[1]
    se = np.sqrt(sse / df * np.diag(np.linalg.inv(A.T @ A)))
    p_values.extend(2 * stats.t.sf(np.abs(beta / se)[1:], df))

print(f"selected: {{len(p_values)}}, significant: {{np.mean(np.array(p_values) < {ex.LEVEL}):.0%}}")
"""
