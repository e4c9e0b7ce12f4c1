"""Recall questions on folds in time."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Arrows, Axis, Dots, Panel, Rule, Text
from lessons.recall.tasks import Explain, Numeric, Select


def _last_trained(start: int, horizon: int) -> int:
    [(train, _)] = rc.time_folds(np.arange(start + 1), 1, horizon, test_size=1)
    return int(train.max())


def last_date(rng: Generator) -> Numeric:
    start, horizon = 10 * int(rng.integers(10, 40)), int(rng.choice([5, 10, 20, 30, 60]))
    return Numeric(
        _last_trained(start, horizon),
        slips={"no_gap": start - 1, "too_wide": start - horizon - 1},
        exact=True,
        given={"start": start, "horizon": horizon},
        scene="purged",
        slip_scenes={"no_gap": "no_gap"},
    )


def shuffled(rng: Generator) -> Select:
    return Select("neighbours", scene="shuffle")


def training_rows(rng: Generator) -> Numeric:
    dates, assets = 50 * int(rng.integers(4, 11)), int(rng.choice([4, 5, 10, 20]))
    test, horizon = int(rng.choice([40, 50, 100])), int(rng.choice([5, 10, 20]))
    [(train, _)] = rc.time_folds(np.repeat(np.arange(dates), assets), 1, horizon, test)
    before = (dates - test) * assets
    return Numeric(
        len(train),
        slips={"no_gap": before, "rows": before - horizon + 1},
        exact=True,
        given={"dates": dates, "assets": assets, "test": test, "horizon": horizon},
        working={"gap": horizon - 1, "kept": len(train) // assets},
        scene="choose",
    )


def count_leaks(rng: Generator) -> Numeric:
    start, horizon = int(rng.integers(10, 14)), int(rng.integers(3, 9))
    rows = np.arange(1, start)

    def plot(t: Text) -> Panel:
        marks = [
            Arrows(rows, rows, rows + horizon, rows, head=False, color="train", width=4),
            Dots(rows + horizon, rows, 4.5, color="train"),
            Rule(x=start, label=t("labels.now"), width=1.5),
        ]
        x, y = Axis(0, start + horizon, t("labels.date")), Axis(start, 0, ticks={})
        return Panel(t("labels.title"), t("labels.quiz_alt", start=start, h=horizon), x, y, marks)

    return Numeric(
        start - 1 - _last_trained(start, horizon),
        slips={"none": 0, "touching": horizon},
        exact=True,
        working={"horizon": horizon},
        plot=plot,
        scene="purged",
        slip_scenes={"none": "no_gap"},
    )


def duplicated(rng: Generator) -> Numeric:
    k, copies = int(rng.choice([2, 3, 4, 5])), int(rng.choice([2, 3]))
    alone = (1 / k) ** (copies - 1)
    return Numeric(
        100 * (1 - alone),
        slips={"none": 0, "same_fold": 100 * alone},
        percent=True,
        given={"k": k, "copies": copies},
        working={"others": copies - 1, "alone": 100 * alone},
        scene="shuffle",
    )


def scaling_bug(rng: Generator) -> Select:
    code = """\
# y is the return over the next 20 dates; the test period is already set aside
X = (X - X.mean(axis=0)) / X.std(axis=0)
folds = rc.time_folds(dates, n_folds=5, horizon=20)
cv = rc.cross_validate(X, y, rc.Ridge(), folds, lams=[0.1, 1, 10])"""
    return Select("scaling", code=code, scene="scaling")


def standard_error(rng: Generator) -> Select:
    return Select("heuristic", scene="weak")


def second_look(rng: Generator) -> Explain:
    return Explain(scene="search")


QUESTIONS = (
    last_date,
    shuffled,
    training_rows,
    count_leaks,
    duplicated,
    scaling_bug,
    standard_error,
    second_look,
)
