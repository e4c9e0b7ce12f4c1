"""Recall questions on penalised logistic regression."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Dots, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select


def _labels(n: int, beat: int) -> list[bool]:
    return [row < beat for row in range(n)]


def sklearn_c(rng: Generator) -> Numeric:
    n, lam = int(rng.choice([50, 80, 200, 400])), float(rng.choice([0.002, 0.01, 0.025, 0.05]))
    return Numeric(
        rc.convert(lam, 1, target="sklearn.LogisticRegression", n=n).value,
        slips={"no_n": 1 / lam, "copied": lam, "not_inverted": n * lam},
        given={"n": n, "lam": lam},
        scene="sklearn",
    )


def separable(rng: Generator) -> Select:
    return Select("grows", scene="separable")


def null_intercept(rng: Generator) -> Numeric:
    n, beat = 100, int(rng.choice([10, 20, 25, 30, 40, 60, 70, 80, 90]))
    fit = rc.fit(np.linspace(-1, 1, n)[:, None], _labels(n, beat), rc.Lasso(), 1, loss="logistic")
    return Numeric(
        fit.intercept,
        slips={"zero": 0, "rate": beat / n},
        given={"n": n, "beat": beat},
        working={"lag": n - beat},
        scene="base_rate",
    )


def lam_max_from_plot(rng: Generator) -> Numeric:
    n, beat = 5, int(rng.integers(2, 4))
    x, y = rng.choice(np.arange(-3.0, 4), n, replace=False), np.array(_labels(n, beat))
    total = x @ (y - y.mean())

    def plot(t: Text) -> Panel:
        across = Axis(-3.5, 3.5, "x", ticks={k: t("plot.tick", x=k) for k in range(-3, 4)})
        up = Axis(-0.5, 1.5, "y", ticks={0: "0", 1: "1"})
        return Panel(t("plot.title"), t("plot.alt"), across, up, [Dots(x, y.astype(float))])

    return Numeric(
        rc.lam_max(x[:, None], y, rc.Lasso(), loss="logistic") or 0.0,
        slips={"no_n": abs(total), "half": abs(x @ (y - 0.5)) / n},
        given={"n": n},
        working={"rate": y.mean(), "total": round(total, 10)},
        plot=plot,
        scene="base_rate",
    )


def doubled_rows(rng: Generator) -> Numeric:
    n, c, copies = 100, float(rng.choice([0.3, 0.6, 1.2, 3, 6])), int(rng.integers(2, 6))
    lam = rc.convert(c, 1, source="sklearn.LogisticRegression", n=n).value
    return Numeric(
        rc.convert(lam, 1, target="sklearn.LogisticRegression", n=n * copies).value,
        slips={"same": c, "times": c * copies},
        given={"c": c, "copies": copies},
        scene="sklearn",
    )


def gradient_bug(rng: Generator) -> Select:
    code = """\
# One proximal step on mean log-loss + lam * ||b||_1; y is 0 or 1
residual = y - 1 / (1 + np.exp(-(b0 + X @ b)))
b = soft_threshold(b + step * X.T @ residual / n, step * lam)
b0 = soft_threshold(b0 + step * residual.mean(), step * lam)"""
    return Select("intercept", code=code, scene="base_rate")


def why_log_loss(rng: Generator) -> Explain:
    return Explain(scene="overconfident")


QUESTIONS = (
    sklearn_c,
    separable,
    null_intercept,
    lam_max_from_plot,
    doubled_rows,
    gradient_bug,
    why_log_loss,
)
