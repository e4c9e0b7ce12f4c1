"""Code that prints the numbers on screen."""

from collections.abc import Mapping
from textwrap import fill

from lessons.overfitting.experiment import FIRST, LAST, NEW_READINGS, NOISE, Settings, readings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "diabetes":
        return _diabetes(sliders["lam"])
    old = readings(settings.seed, settings.points)
    lam = 0 if settings.penalty == "least_squares" else sliders["lam"]
    hours, y = (fill(str(v.tolist()), 76, subsequent_indent="    ") for v in (old.x, old.y))
    solve = (
        f"rc.fit(X, y, rc.{settings.penalty.title()}(), lam={lam:g}).coef"
        if lam
        else "np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=1e-10)[0]"
    )
    imports = "\nimport regcore as rc\n" if lam else ""
    return f"""\
import numpy as np
from numpy.polynomial.legendre import legvander
{imports}
hours = np.array({hours})
y = np.array({y})

rng = np.random.default_rng([{settings.seed}, 1])
new_hours = rng.uniform({FIRST}, {LAST}, {NEW_READINGS})
new_y = 18 - 6 * np.cos(np.pi * (new_hours - {FIRST}) / 8) + rng.normal(0, {NOISE}, {NEW_READINGS})

def shapes(hours, degree={sliders["degree"]:.0f}):
    return legvander((hours - 13) / 7, degree)[:, 1:] / np.arange(1, degree + 1)

X = shapes(hours)
beta = {solve}
intercept = y.mean() - X.mean(axis=0) @ beta

for name, at, seen in ("training", hours, y), ("test", new_hours, new_y):
    error = np.mean((seen - intercept - shapes(at) @ beta) ** 2).round(9)
    print(name, "error:", float(f"{{error:.3g}}"))
"""


def _diabetes(lam: float) -> str:
    return f"""\
import regcore as rc
from regcore import data

diabetes = data.load("diabetes")
X, y = data.standardized(diabetes.X), diabetes.y

for penalty in rc.Ridge(), rc.Lasso():
    fit = rc.fit(X, y, penalty, lam={lam:g})
    explained = 1 - ((y - fit.predict(X)) ** 2).mean() / y.var()
    print(f"{{(fit.coef != 0).sum()}} non-zero, share explained {{explained:.3f}}")
"""
