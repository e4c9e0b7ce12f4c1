"""Code that prints the numbers on screen."""

from collections.abc import Mapping
from math import log10

from lessons.cross_validation.experiment import (
    FOLDS,
    LAMS,
    ROUND_LAM,
    ROWS,
    SIGNAL,
    TABLES,
    WIDE_LAMS,
    Settings,
)

# What the rule has shown, and the step from which it is on screen.
RULE_LINES = (
    (2, 'print(f"minimum: {mean[best]:.3f} at lam = {lams[best]:g}")'),
    (3, 'print(f"standard error there: {se[best]:.3f}")'),
    (4, 'ceiling = mean[best] + se[best]\nprint(f"the line: {ceiling:.3f}")'),
    (5, 'print(f"the rule takes lam = {lams[mean <= ceiling].max():g}")'),
)


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view in TABLES:
        lams, mean, se = TABLES[settings.view]
        return f"""\
import numpy as np

lams = np.array({lams})
mean = np.array({mean})
se = np.array({se})
print("validation errors:", *mean)
{_rule(sliders["step"])}"""
    views = {
        "rule": _folds,
        "split": _split,
        "selection": _selection,
        "criteria": _criteria,
        "rounds": _rounds,
        "twins": _twins,
    }
    return _sample(settings) + views[settings.view](settings, sliders)


def _sample(settings: Settings) -> str:
    lams, per_decade = (WIDE_LAMS, 10) if settings.view in ("criteria", "twins") else (LAMS, 20)
    first = round(per_decade * log10(lams[0]))
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import linear_sample

truth = {list(SIGNAL)} + [0] * {settings.columns - len(SIGNAL)}
sample = linear_sample({ROWS}, truth, seed={settings.seed})
X, y, folds = sample.X, sample.y, rc.k_folds({ROWS}, k={FOLDS})
powers = np.arange({first}, {first + len(lams)}) / {per_decade}
lams = np.array([float(f"{{10**k:.2g}}") for k in powers])

"""


def _rule(step: float) -> str:
    lines = [line for since, line in RULE_LINES if step >= since]
    return "\n".join(["\nbest = mean.argmin()", *lines, ""])


def _folds(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
errors = rc.cross_validate(X, y, rc.Lasso(), folds, lams).fold_errors
print("each fold's best:", *(lams[e == e.min()].max() for e in errors))
mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(folds))
{_rule(sliders["step"]).replace(".3f", ".2f")}"""


def _rounds(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
for fitted, held in folds[:{sliders["round"]:.0f}]:
    fit = rc.fit(X[fitted], y[fitted], rc.Lasso(), {ROUND_LAM:g})
    print(f"validation error: {{np.mean((y[held] - fit.predict(X[held])) ** 2):.2f}}")
"""


def _twins(settings: Settings, sliders: Mapping[str, float]) -> str:
    return """\
for name, copies in ("once", 1), ("twice", 2):
    loo = rc.leave_one_out(np.tile(X, (copies, 1)), np.tile(y, copies), lams)
    print(f"{name}: least error {loo.mean.min():.2f} at lam = {loo.lam_min:g}")
"""


def _split(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
shuffles = [rc.k_folds(len(y), k={FOLDS}, seed=s) for s in range({sliders["shuffles"]:.0f})]
for name, used in ("one split", 1), ("all folds", {FOLDS}):
    chosen = [rc.cross_validate(X, y, rc.Lasso(), f[:used], lams).lam_min for f in shuffles]
    print(f"{{name}}: from {{min(chosen):g}} to {{max(chosen):g}}")
"""


def _selection(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
cv = rc.cross_validate(X, y, rc.Lasso(), folds, lams)
for lam in {sliders["lam"]:g}, cv.lam_min, cv.lam_1se:
    coef = rc.fit(X, y, rc.Lasso(), lam).coef
    print(f"lam = {{lam:g}}, noise columns kept: {{np.count_nonzero(coef[{len(SIGNAL)}:])}}")
"""


def _criteria(settings: Settings, sliders: Mapping[str, float]) -> str:
    loo = 'print("leave-one-out:", rc.leave_one_out(X, y, lams).lam_min)\n'
    return f"""\
penalty = rc.{settings.penalty.title()}()
print("folds:", rc.cross_validate(X, y, penalty, folds, lams).lam_min)
{loo if settings.penalty == "ridge" else ""}
criteria = rc.information_criteria(X, y, penalty, lams)
print(f"df at your lam: {{criteria.df[lams == {sliders["lam"]:g}][0] - 1:.1f}}")  # no intercept
for name in "cp", "aic", "bic":
    print(name, "does not apply" if name in criteria.inapplicable else criteria.best(name))
"""
