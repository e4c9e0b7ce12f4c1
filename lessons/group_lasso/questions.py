"""Recall questions on the group lasso."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Label, Panel, Text, bars
from lessons.recall.tasks import Explain, Numeric, Select


def shrink_pair(rng: Generator) -> Numeric:
    c = rng.permutation([[3, 4], [6, 8], [5, 12], [9, 12], [8, 15]][rng.integers(5)])
    lam, w = float(rng.choice([0.5, 1, 1.5])), int(rng.choice([2, 3]))
    pair = rc.GroupLasso([0, 0], [w])
    return Numeric(
        pair.prox(c, lam)[0],
        slips={"each": rc.soft_threshold(c, lam * w)[0], "squared": c[0] / (1 + lam * w)},
        given={"c1": c[0], "c2": c[1], "lam": lam, "w": w},
        working={"length": pair.norms(c)[0], "cut": lam * w},
        scene="pair",
        slip_scenes={"squared": "squared"},
    )


def squared_norm(rng: Generator) -> Select:
    return Select("ridge", scene="squared")


def first_entry(rng: Generator) -> Numeric:
    sizes, pulls = np.array([1, 4, 9, 16]), np.sort(rng.choice(np.arange(2, 20), 4, False)) / 10
    c = np.repeat(pulls / np.sqrt(sizes), sizes)

    def plot(t: Text) -> Panel:
        x = Axis.of_names([str(size) for size in sizes], t("race.x"))
        labels = [Label(g, pull, f"{pull:g}", dy=-12) for g, pull in enumerate(pulls)]
        marks = [bars(np.arange(len(sizes)), pulls, color="series0"), *labels]
        return Panel(t("pulls.title"), t("pulls.alt"), x, Axis(0, 2.2), marks)

    return Numeric(
        rc.GroupLasso(np.repeat(sizes, sizes)).lam_max(c),
        slips={"unit": pulls.max()},
        scene="root",
        plot=plot,
    )


def copies(rng: Generator) -> Numeric:
    k, c = int(rng.choice([4, 9, 16, 25])), int(rng.integers(2, 10)) / 10
    return Numeric(
        rc.GroupLasso([0] * k, [1]).lam_max(np.full(k, c)),
        slips={"same": c, "sum": k * c},
        given={"k": k, "c": c},
        scene="unit",
        slip_scenes={"sum": "pair"},
    )


def count_kept(rng: Generator) -> Numeric:
    a, b, d = sorted(rng.choice(np.arange(3, 13), 3, replace=False).tolist())
    groups = np.repeat([0, 1, 2], [a, b, d])
    c = rng.uniform(1, 2, len(groups)) * np.array([1, 0.1, 1])[groups]
    return Numeric(
        int(np.count_nonzero(rc.GroupLasso(groups).prox(c, 0.5))),
        slips={"groups": 2, "all": a + b + d},
        exact=True,
        given={"a": a, "b": b, "d": d},
        scene="dense",
    )


def prox_bug(rng: Generator) -> Select:
    code = """\
def shrink_group(c, lam):  # for the penalty lam * sqrt(size) * ||b||
    length, w = np.linalg.norm(c), np.sqrt(len(c))
    return c if length == 0 else (1 - lam * w / length) * c"""
    return Select(
        "clip", code=code, scene="dropped", slip_scenes={"size": "root", "square": "pair"}
    )


def when_worse(rng: Generator) -> Explain:
    return Explain(scene="wrong")


QUESTIONS = (shrink_pair, squared_norm, first_entry, copies, count_kept, prox_bug, when_worse)
