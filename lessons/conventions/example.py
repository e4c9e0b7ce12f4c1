"""A call made whole: data to run it on, and the coefficients that it should print."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.conventions.calls import IN_R, LOG_LOSS, call
from regcore.arrays import Array
from regcore.theory.conventions import Strength

FEWEST_ROWS, MOST_ROWS = 20, 10_000  # enough for the classes to overlap; quick to fit
DIGITS = 4

# Waves in place of random numbers, so that R and Python make the same data.
PYTHON = """\
import numpy as np
{imports}

i = np.arange(1, {rows} + 1)  # made-up data: put your own X and y here
X = np.c_[np.sin(i), np.sin(i) + np.cos(2 * i), np.sin(3 * i)]
y = X @ [2, -1, 0.5] + 2 * np.sin(i**2)
y = {target}

{call}
print({slopes}.round({digits}))"""
R = """\
i <- 1:{rows}  # made-up data: put your own X and y here
X <- cbind(sin(i), sin(i) + cos(2 * i), sin(3 * i))
y <- drop(X %*% c(2, -1, 0.5)) + 2 * sin(i^2)
y <- {target}

{call}
print(round(as.numeric(coef(fit))[-1], {digits}))"""
SLOPES = {"course": "fit.coef", "sse": "fit.coef", "statsmodels": "fit.params[1:]"}


@dataclass(frozen=True)
class Example:
    code: str
    language: str
    rows: int
    slopes: Array  # by regcore


def example(name: str, setting: Strength, n: int, y_sd: float) -> Example:
    rows, labels = min(max(n, FEWEST_ROWS), MOST_ROWS), name in LOG_LOSS
    fields = {"rows": rows, "digits": DIGITS, "call": call(name, setting)}
    if name in IN_R:
        scaled = f"{y_sd:.10g} * y / sqrt(mean((y - mean(y))^2))"
        code = R.format(**fields, target="as.numeric(y > 0)" if labels else scaled)
    else:
        imports, fields["call"] = call(name, setting).split("\n\n", 1)
        code = PYTHON.format(
            **fields,
            imports=imports,
            target="(y > 0).astype(int)" if labels else f"{y_sd:.10g} * y / y.std()",
            slopes=SLOPES.get(name, "fit.coef_.ravel()"),
        )
    return Example(code, "r" if name in IN_R else "python", rows, _fit(name, setting, rows, y_sd))


def _fit(name: str, setting: Strength, rows: int, y_sd: float) -> Array:
    i = np.arange(1.0, rows + 1)
    X = np.c_[np.sin(i), np.sin(i) + np.cos(2 * i), np.sin(3 * i)]
    y = X @ [2, -1, 0.5] + 2 * np.sin(i**2)
    ours = rc.convert(setting.value, setting.l1_ratio, source=name, n=rows, y_sd=y_sd)
    penalty = rc.ElasticNet(ours.l1_ratio)
    if name in LOG_LOSS:
        return rc.fit(X, (y > 0).astype(float), penalty, ours.value, loss="logistic").coef
    standardize = name == "MASS.lm.ridge"
    return rc.fit(X, y_sd * y / y.std(), penalty, ours.value, standardize=standardize).coef
