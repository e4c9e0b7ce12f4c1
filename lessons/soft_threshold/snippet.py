"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.soft_threshold.experiment import DIGITS, L1_SHARE, LEAST_SQUARES, PATTERNS, Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "one":
        return f"""\
import numpy as np
import regcore as rc

c, lam, s = {sliders["c"]:g}, {sliders["lam"]:g}, {settings.s:g}
x = np.sqrt(s) * np.array([1, -1])  # two rows with x @ x / n = s
y = c / s * x  # and x @ y / n = c

print(f"least squares: {{c / s:.3f}}")
for name, a in [("ridge", 0), ("elastic net", {L1_SHARE}), ("lasso", 1)]:
    beta = np.sign(c) * max(abs(c) - lam * a, 0) / (s + lam * (1 - a))
    assert np.isclose(beta, rc.fit(x[:, None], y, rc.ElasticNet(a), lam).coef[0])
    print(f"{{name}}: {{beta + 0:.3f}}")
"""
    return f"""\
import numpy as np
import regcore as rc

r, lam = {sliders["r"]:g}, {sliders["lam"]:g}
u, v = np.array({PATTERNS})
X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])  # standardised, correlation r
y = X @ {LEAST_SQUARES}

once = rc.soft_threshold(rc.fit(X, y, rc.Lasso(), lam=0).coef, lam)
lasso = rc.fit(X, y, rc.Lasso(), lam).coef
for name, beta in [("thresholded once", once), ("lasso", lasso)]:
    objective = np.mean((y - X @ beta) ** 2) / 2 + lam * np.abs(beta).sum()
    first, second, objective = np.round([*beta, objective], {DIGITS})
    print(f"{{name}}: ({{first:.3f}}, {{second:.3f}}), objective {{objective:.3f}}")
"""
