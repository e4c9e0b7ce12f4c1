"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.geometry.experiment import DIGITS, PATTERNS, STARTS, Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    b = (sliders["b1"], sliders["b2"]) if settings.view == "point" else STARTS[settings.start]
    if settings.view == "budget":
        return _within(settings, sliders["budget"])
    return f"""\
import numpy as np
import regcore as rc

plain, r = np.array({list(b)}), {settings.correlation:g}
lam, a = {sliders.get("lam", settings.strength):g}, {settings.a:g}

u, v = np.array({PATTERNS})
X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])  # correlation r
y = X @ plain  # so least squares gives `plain`

beta = rc.fit(X, y, rc.ElasticNet(l1_ratio=a), lam).coef.round({DIGITS})
B = a * np.abs(beta).sum() + (1 - a) * (beta**2).sum() / 2

print(f"beta: {{beta[0]:.2f}}, {{beta[1]:.2f}}")
print(f"the budget that gives the same point: {{B:.2f}}")
"""


def _within(settings: Settings, budget: float) -> str:
    return f"""\
import numpy as np
import regcore as rc

plain, r = np.array({list(STARTS[settings.start])}), {settings.correlation:g}
B, penalty = {budget:g}, rc.ElasticNet(l1_ratio={settings.a:g})

u, v = np.array({PATTERNS})
X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])  # correlation r
y = X @ plain  # so least squares gives `plain`

low, high = 0, 100  # close in on the lambda that spends the budget
for _ in range(30):
    lam = (low + high) / 2
    beta = rc.fit(X, y, penalty, lam).coef
    low, high = (lam, high) if penalty.value(beta) > B else (low, lam)

print(f"beta: {{beta[0]:.2f}}, {{beta[1]:.2f}}")
"""
