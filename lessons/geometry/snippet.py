"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.geometry.experiment import DIGITS, PATTERNS, STARTS, Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    b = (sliders["b1"], sliders["b2"]) if settings.view == "point" else STARTS[settings.start]
    return f"""\
import numpy as np
import regcore as rc

b, r = np.array({list(b)}), {settings.correlation:g}
lam, a = {sliders.get("lam", settings.strength):g}, {settings.a:g}

u, v = np.array({PATTERNS})
X = np.column_stack([u, r * u + np.sqrt(1 - r**2) * v])  # correlation r
y = X @ b  # so least squares is b

beta = rc.fit(X, y, rc.ElasticNet(l1_ratio=a), lam).coef.round({DIGITS})
t = a * np.abs(beta).sum() + (1 - a) * (beta**2).sum() / 2

print(f"beta: {{beta[0]:.3f}}, {{beta[1]:.3f}}")
print(f"the budget that gives the same point: {{t:.3f}}")
"""
