"""Recall questions on why least squares needs a penalty."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Panel, Text, bars
from lessons.recall.tasks import Explain, Numeric, Select


def _pair(r: float) -> rc.Shrinkage:
    """For two unit-length columns that correlate at r."""
    return rc.svd_shrinkage([[1, r], [0, np.sqrt(1 - r**2)]], [0], intercept=False)


def condition_number(rng: Generator) -> Numeric:
    r = float(rng.choice([0.5, 0.6, 0.72, 0.75, 0.8, 0.9, 0.95]))
    answer = _pair(r).condition[0]
    return Numeric(
        answer,
        slips={"huge": 600, "inflation": 1 / (1 - r**2), "root": np.sqrt(answer)},
        given={"r": r},
        scene="moderate",
        slip_scenes={"huge": "twins"},
    )


def training_bug(rng: Generator) -> Select:
    code = """\
lams = [0, 0.01, 0.1, 1, 10]
fits = [rc.fit(X, y, rc.Ridge(), lam) for lam in lams]
errors = [np.mean((y - fit.predict(X)) ** 2) for fit in fits]
best = lams[np.argmin(errors)]"""
    return Select("same_rows", code=code, scene="redraws")


def objective(rng: Generator) -> Numeric:
    n, sse = int(rng.choice([10, 20, 50])), int(rng.choice([20, 40, 60, 100]))
    lam, b1, b2 = (
        float(rng.choice([0.1, 0.2, 0.5])),
        int(rng.integers(1, 5)),
        -int(rng.integers(1, 4)),
    )
    penalty, loss = float(rc.Ridge().value(np.array([b1, b2], dtype=float))), sse / (2 * n)
    return Numeric(
        loss + lam * penalty,
        slips={"no_n": sse + lam * penalty, "no_half": loss + 2 * lam * penalty},
        given={"n": n, "sse": sse, "lam": lam, "b1": b1, "b2": b2},
        working={"loss": loss, "penalty": penalty},
        scene="objective",
    )


def standard_error(rng: Generator) -> Numeric:
    n, sigma = int(rng.choice([25, 50, 100, 400])), int(rng.integers(1, 4))
    r = float(rng.choice([0.6, 0.8, 0.9, 0.95]))
    pair = _pair(r)
    variance = sigma**2 / n * np.sum((pair.directions[:, 0] / pair.singular_values) ** 2)
    return Numeric(
        np.sqrt(variance),
        slips={"unrelated": sigma / np.sqrt(n), "variance": variance},
        given={"n": n, "sigma": sigma, "r": r},
        working={"variance": variance},
        scene="twins",
    )


def read_bars(rng: Generator) -> Numeric:
    bias, variance, noise = (int(rng.integers(*span)) for span in ((2, 4), (1, 6), (1, 6)))

    def plot(t: Text) -> Panel:
        x = Axis.of_names([t(f"parts.{name}") for name in ("bias", "variance", "noise")])
        marks = [bars(np.arange(3), [bias, variance, noise], color="ridge")]
        return Panel(t("parts.title"), t("parts.alt"), x, Axis(0, 6), marks)

    return Numeric(
        bias**2 + variance + noise,
        slips={"no_square": bias + variance + noise, "no_noise": bias**2 + variance},
        working={"bias": bias, "variance": variance, "noise": noise},
        plot=plot,
        scene="redraws",
    )


def duplicate(rng: Generator) -> Select:
    return Select("many", scene="copies")


def always_wins(rng: Generator) -> Explain:
    return Explain(scene="redraws")


QUESTIONS = (
    condition_number,
    training_bug,
    objective,
    standard_error,
    read_bars,
    duplicate,
    always_wins,
)
ON_THE_PAGE = (standard_error, duplicate)  # these need neither matrices nor code
