"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.svd_shrinkage.experiment import FOUR_X, FOUR_Y, ROWS, TRUTH, Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    sample = f"{ROWS}, {TRUTH}, correlation={settings.correlation}, seed={settings.seed}"
    centred = "X, y = data.standardized(sample.X), sample.y - sample.y.mean()"
    rows = {
        "factors": f"sample = data.linear_sample({sample})\n{centred}",
        "diabetes": f'sample = data.load("diabetes")\n{centred}',
        "four_rows": f"X, y = np.array({FOUR_X}), np.array({FOUR_Y})",
    }[settings.data]
    imports = "" if settings.data == "four_rows" else "from regcore import data\n"
    return f"""\
import numpy as np
{imports}
{rows}
n, lam = len(y), {sliders["lam"]:g}

U, d, Vt = np.linalg.svd(X, full_matrices=False)
kept = d**2 / (d**2 + n * lam)
beta = Vt.T @ (kept * (U.T @ y) / d)

print(f"kept: {{kept[0]:.3f}} of the strongest, {{kept[-1]:.3f}} of the weakest")
print(f"degrees of freedom: {{kept.sum():.2f}}")
print(f"condition number: {{(d[0]**2 + n * lam) / (d[-1]**2 + n * lam):.1f}}")
print(f"length of beta: {{np.linalg.norm(beta):.3f}}")
"""
