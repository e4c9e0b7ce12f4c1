"""The stage's numbers, from the learner's own functions."""

from collections.abc import Mapping

from lessons.exercises.experiment import HOLD_OUT, ROWS, SAMPLES, TRUTH, Settings


def snippet(settings: Settings, values: Mapping[str, float]) -> str:
    return f"""\
import numpy as np
from my_solution import lasso, ridge
from regcore.data import linear_sample

lam, r, truth = {values["lam"]:g}, {settings.correlation:g}, {list(TRUTH)}
hold_out = linear_sample({HOLD_OUT}, truth, correlation=r, seed=0)

for method in (ridge, lasso):
    coefs, errors = [], []
    for seed in range(1, {SAMPLES + 1}):
        train = linear_sample({ROWS}, truth, correlation=r, seed=seed)
        intercept, coef = method(train.X, train.y, lam)
        coefs.append(coef)
        errors.append(np.mean((hold_out.y - intercept - hold_out.X @ coef) ** 2))
    spread = np.std(coefs, axis=0).mean()
    print(f"{{method.__name__}}: spread {{spread:.3f}}, MSE {{np.mean(errors):.3f}}")
"""
