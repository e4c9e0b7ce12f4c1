"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.why_regularize.experiment import (
    NOISE,
    REDRAWS,
    STARTS,
    TRUTH,
    WIDE_COLUMNS,
    WIDE_ROWS,
    WIDE_SIGNAL,
    WINDOW,
    Settings,
)


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    views = {
        "window": _window,
        "redraws": _redraws,
        "causes": _causes,
        "wide": _wide,
        "fund": _objective,
    }
    return views[settings.view](settings, sliders)


def _fund(days: int, settings: Settings, seed: object) -> str:
    varied = f"correlation={settings.correlation}, seed={seed}"
    return f"factor_panel({days}, 1, horizon=1, persistence=0, {varied})"


def _window(settings: Settings, sliders: Mapping[str, float]) -> str:
    first = int(sliders["day"]) - 1
    return f"""\
import regcore as rc
from regcore.data import factor_panel

fund = {_fund(STARTS + WINDOW, settings, settings.seed)}
X, y = fund.X[{first}:{first + WINDOW}], fund.y[{first}:{first + WINDOW}]

plain = rc.fit(X, y, rc.Ridge(), lam=0)  # no penalty: least squares
ridge = rc.fit(X, y, rc.Ridge(), lam={sliders["lam"]:g})
for name, before, after in zip(fund.names, plain.coef, ridge.coef):
    print(f"{{name}}: least squares {{before:.2f}}, ridge {{after:.2f}}")
"""


def _objective(settings: Settings, sliders: Mapping[str, float]) -> str:
    first = int(sliders["day"]) - 1
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import factor_panel

fund = {_fund(STARTS + WINDOW, settings, settings.seed)}
X, y, lam = fund.X[{first}:{first + WINDOW}], fund.y[{first}:{first + WINDOW}], {sliders["lam"]:g}

fit = rc.fit(X, y, rc.Ridge(), lam)
sse = np.sum((y - fit.predict(X)) ** 2)
loss, penalty = sse / (2 * len(y)), np.sum(fit.coef**2) / 2
print(f"SSE {{sse:.1f}}, loss {{loss:.2f}}, penalty {{penalty:.2f}}")
print(f"objective {{loss + lam * penalty:.2f}}")
"""


def _redraws(settings: Settings, sliders: Mapping[str, float]) -> str:
    first = REDRAWS * settings.seed
    return f"""\
import regcore as rc
from regcore.data import factor_panel

samples = [
    {_fund(WINDOW, settings, "seed")}
    for seed in range({first}, {first + REDRAWS})
]
split = rc.bias_variance(samples, rc.Ridge(), lams=[0, {sliders["lam"]:g}], noise={NOISE:g})

for i, name in enumerate(["least squares", "ridge"]):
    print(f"{{name}}: squared bias {{split.bias2[i]:.3f}}, variance {{split.variance[i]:.3f}}")
    print(f"  expected test error {{split.test_error[i]:.3f}}")
"""


def _causes(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
import numpy as np
from scipy import stats

r, n, p, loading, sigma = {sliders["r"]:g}, {sliders["n"]:g}, {len(TRUTH)}, {TRUTH[1]:g}, {NOISE:g}
gram = np.array([[1, r], [r, 1]])  # X'X / n for the two standardised factors
inflation = np.linalg.inv(gram)[1, 1]
chance = stats.t.cdf(-loading / sigma * np.sqrt((n - p) / inflation), n - p)

print(f"condition number {{np.linalg.cond(gram):.1f}}")
print(f"variance multiplied by {{inflation:.1f}}")
print(f"chance of the wrong sign {{chance:.1%}}")
"""


def _wide(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import linear_sample

truth, lam, sigma = np.zeros({WIDE_COLUMNS}), {sliders["lam"]:g}, {NOISE:g}
truth[5::12] = {WIDE_SIGNAL}
sample = linear_sample({WIDE_ROWS}, truth, noise=sigma, seed={settings.seed})

fits = {{"least squares": (rc.Ridge(), 0), "ridge": (rc.Ridge(), lam), "lasso": (rc.Lasso(), lam)}}
for name, (penalty, strength) in fits.items():
    fit = rc.fit(sample.X, sample.y, penalty, strength)
    training = np.mean((sample.y - fit.predict(sample.X)) ** 2)
    test = np.sum((fit.coef - truth) ** 2) + fit.intercept**2 + sigma**2  # on fresh rows
    print(f"{{name}}: training {{training:.2f}}, test {{test:.2f}}")
    print(f"  non-zero {{np.count_nonzero(fit.coef)}}")
"""
