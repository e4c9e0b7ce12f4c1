"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.conventions.experiment import (
    CHECK_DIGITS,
    CHECK_LAM,
    LAM,
    LIBRARIES,
    OFF_CENTRE,
    ROWS,
    TRUTH,
    Settings,
)

DATA = f"""\
import numpy as np
import regcore as rc
from regcore import data

sample = data.linear_sample({ROWS}, {TRUTH}, correlation=0, seed=0)
X, y = data.standardized(sample.X), sample.y
"""
SAMPLE = f"{DATA}lam = {LAM:g}\n"


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "copy":
        return _copying(settings.library, sliders["lam"])
    if settings.view == "penalty":
        return f"""{DATA}lam = {sliders["lam"]:g}

for name, penalty in [("ridge", rc.Ridge()), ("lasso", rc.Lasso())]:
    print(name, *(f"{{b:.2f}}" for b in rc.fit(X, y, penalty, lam).coef))
"""
    if settings.view == "rows":
        return f"""{SAMPLE}
alpha = len(y) * lam  # scikit-learn's, chosen before the rows are repeated
X, y = np.tile(X, ({sliders["copies"]:g}, 1)), np.tile(y, {sliders["copies"]:g})

for name, ridge in [("lam fixed", len(y) * lam), ("alpha fixed", alpha)]:
    beta = np.linalg.solve(X.T @ X + ridge * np.eye(3), X.T @ (y - y.mean()))
    print(name, *(f"{{b:.4f}}" for b in beta))
"""
    if settings.view == "shift":
        return f"""{SAMPLE}y = y + {sliders["shift"]:g}

for name, columns in [("centred", X), ("not centred", X + {OFF_CENTRE:g})]:
    free = rc.fit(columns, y, rc.Ridge(), lam)
    with_ones = np.c_[np.ones(len(y)), columns]  # the intercept is now penalised too
    penalised = rc.fit(with_ones, y, rc.Ridge(), lam, intercept=False)
    print(f"{{name}}: beta1 {{free.coef[0]:.3f}} free, {{penalised.coef[1]:.3f}} penalised")
"""
    return f"""{SAMPLE}X = X * [{sliders["unit"]:g}, 1, 1]

print(f"least squares: {{rc.fit(X, y, rc.Ridge(), 0).coef[0]:.3f}}")
print(f"ridge, standardised: {{rc.fit(X, y, rc.Ridge(), lam, standardize=True).coef[0]:.3f}}")
print(f"ridge, raw: {{rc.fit(X, y, rc.Ridge(), lam).coef[0]:.3f}}")
"""


def _copying(library: str, lam: float) -> str:
    name, a = LIBRARIES[library]
    penalty, digits = "Lasso" if a else "Ridge", CHECK_DIGITS[a] if lam == CHECK_LAM else 4
    return f"""\
import regcore as rc
from regcore.data import near_twins

twins = near_twins()
X, y, lam, a = twins.X, twins.y, {lam:g}, {a}

needed = rc.convert(lam, a, target="{name}", n=len(y), y_sd=y.std()).value
acts_as = rc.convert(lam, a, source="{name}", n=len(y), y_sd=y.std()).value
print(f"converted: type {{needed:.4g}}; copied: acts as {{acts_as:.3g}}")

print("converted:", *(f"{{b:.{digits}f}}" for b in rc.fit(X, y, rc.{penalty}(), lam).coef))
print("copied:", *(f"{{b:.4f}}" for b in rc.fit(X, y, rc.{penalty}(), acts_as).coef))
"""
