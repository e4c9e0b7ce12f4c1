"""Recall questions on choosing λ."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Arrows, Axis, Dots, Line, Mark, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select


def one_se_choice(rng: Generator) -> Numeric:
    lams, se = 10.0 ** np.arange(-3, 3) * rng.choice([1, 2, 5]), int(rng.choice([4, 6, 8])) / 100
    # Heights above the minimum in standard errors; none is close enough to 1 to be in doubt.
    shapes = ([2, 0.5, 0, 0.5, 2, 3], [0.5, 0, 0.25, 0.5, 2, 3], [3, 2, 0.5, 0, 0.5, 2])
    mean = int(rng.integers(5, 15)) / 10 + se * np.array(shapes[rng.integers(len(shapes))])
    best, chosen = rc.one_se_rule(lams, mean, [se])

    def plot(t: Text) -> Panel:
        at, low, high = np.arange(len(lams)), mean - se, mean + se
        marks: list[Mark] = [
            Arrows(at, low, at, high, head=False, color="muted"),
            Line(at, mean, color="validation", name=t("rule.mean")),
            Dots(at, mean, color="validation"),
        ]
        x = Axis.of_names([f"{lam:g}" for lam in lams], "λ")
        return Panel(t("table.title"), t("rule.alt"), x, Axis.around(low, high), marks)

    slips = {"minimum": best, "smallest": lams[mean <= mean.min() + se].min()}
    working = {"best": best, "ceiling": mean.min() + se}
    return Numeric(chosen, slips, working=working, plot=plot, scene="five")


def too_many(rng: Generator) -> Select:
    return Select("extra", scene="too_many")


def standard_error(rng: Generator) -> Numeric:
    errors = rng.integers(6, 20, 4) / 10
    mean, se = (float(value[0]) for value in rc.mean_and_se(errors[:, None]))
    return Numeric(
        se,
        slips={"sd": errors.std(ddof=1), "population": errors.std() / 2},
        given={f"e{k + 1}": error for k, error in enumerate(errors)},
        working={"mean": mean, "sd": errors.std(ddof=1)},
        scene="doubt",
    )


def lasso_bic(rng: Generator) -> Numeric:
    n, p, kept = int(rng.choice([50, 80, 100])), int(rng.choice([20, 30])), int(rng.integers(2, 9))
    # Orthogonal centred columns, of which exactly `kept` clear the threshold.
    X = np.sqrt(2) * np.cos(np.pi * np.outer(np.arange(n) + 0.5, np.arange(1, p + 2)) / n)
    y = 2 * X[:, :kept].sum(axis=1) + X[:, -1]
    fit = rc.information_criteria(X[:, :p], y, rc.Lasso(), [0.5])
    misfit = n * np.log(fit.rss[0] / n)
    return Numeric(
        fit.bic[0],
        slips={"all_columns": misfit + (p + 1) * np.log(n), "aic": fit.aic[0]},
        given={"n": n, "p": p, "kept": kept, "rss": round(fit.rss[0], 6)},
        working={"charged": fit.df[0], "misfit": misfit},
        scene="lasso_df",
    )


def left_out(rng: Generator) -> Numeric:
    residual, leverage = (
        int(rng.integers(2, 10)) / 10,
        float(rng.choice([0.2, 0.25, 0.4, 0.6, 0.75])),
    )
    # One column without an intercept, built so that the first row has this residual and leverage.
    x = np.sqrt([leverage, 0.9 - leverage])
    loo = rc.leave_one_out(x[:, None], [residual / (1 - leverage), 0], [0.1], intercept=False)
    return Numeric(
        np.sqrt(loo.errors[0, 0]),
        slips={"training": residual, "multiplied": residual * (1 - leverage)},
        given={"residual": residual, "leverage": leverage},
        scene="shortcuts",
    )


def averaging_bug(rng: Generator) -> Select:
    code = """\
# errors[k, j] is the validation MSE of fold k at lams[j]; the folds are equal in size
best = errors.argmin(axis=1)
lam = lams[best].mean()
final = rc.fit(X, y, rc.Lasso(), lam)"""
    return Select("curves", code=code, scene="folds")


def wide(rng: Generator) -> Select:
    return Select("folds", scene="exact_fit")


def duplicated_rows(rng: Generator) -> Explain:
    return Explain(scene="twins")


QUESTIONS = (
    one_se_choice,
    too_many,
    standard_error,
    lasso_bic,
    left_out,
    averaging_bug,
    wide,
    duplicated_rows,
)
