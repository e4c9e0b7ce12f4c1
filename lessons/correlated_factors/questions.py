"""Recall questions on what a selection does and does not show."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Panel, Text, bars
from lessons.recall.tasks import Explain, Numeric, Select

UNIT_COLUMN = np.array([1.0, -1.0])  # s = 1


def _coef(scales: list[float], c: float, penalty: rc.Penalty, lam: float) -> float:
    """The first coefficient, when the columns are these multiples of one standardised column."""
    return float(rc.fit(np.outer(UNIT_COLUMN, scales), c * UNIT_COLUMN, penalty, lam).coef[0])


def _setting(rng: Generator) -> tuple[float, float]:
    return int(rng.integers(8, 21)) / 10, float(rng.choice([0.2, 0.4, 0.6]))


def twin_share(rng: Generator) -> Numeric:
    (c, lam), net = _setting(rng), rc.ElasticNet(0.5)
    alone = _coef([1], c, net, lam)
    return Numeric(
        _coef([1, 1], c, net, lam),
        slips={"keeps_one": alone, "half": alone / 2},
        given={"c": c, "lam": lam},
        working={"top": c - lam / 2, "bottom": 2 + lam / 2},
        scene="duplicate",
    )


def keeps_one(rng: Generator) -> Select:
    return Select("either", scene="pair", slip_scenes={"zero": "duplicate"})


def rescaled_entry(rng: Generator) -> Numeric:
    c, k = _setting(rng)[0], int(rng.choice([2, 4, 5, 10]))
    return Numeric(
        rc.lasso_knots(UNIT_COLUMN[:, None] / k, c * UNIT_COLUMN).events[0].lam,
        slips={"same": c, "inverse": c * k},
        given={"c": c, "k": k},
        scene="rescaled",
    )


def most_selected(rng: Generator) -> Numeric:
    n, p = int(rng.integers(8, 21)), int(rng.choice([30, 40, 50]))
    X = rng.standard_normal((n, p))  # its rank after centring is the df at a tiny λ
    return Numeric(
        round(rc.svd_shrinkage(X, [1e-6]).df[0]),
        slips={"all": p, "rows": n},
        given={"n": n, "p": p},
        exact=True,
        scene="wide",
    )


def read_frequencies(rng: Generator) -> Numeric:
    cut, kept = float(rng.choice([0.6, 0.8])), int(rng.integers(1, 6))
    high, low = rng.uniform(cut + 0.06, 1, kept), rng.uniform(0.1, cut - 0.06, 7 - kept)
    shares = rng.permutation(np.append(high, low))

    def plot(t: Text) -> Panel:
        x = Axis.of_names([f"x{j + 1}" for j in range(len(shares))])
        y = Axis(0, 1, ticks={share: f"{share:.0%}" for share in (0, 0.2, 0.4, 0.6, 0.8, 1)})
        marks = [bars(np.arange(len(shares)), shares, color="lasso")]
        return Panel(t("resamples.title.lasso"), t("resamples.alt"), x, y, marks)

    return Numeric(
        kept,
        slips={"ever": len(shares)},
        given={"cut": cut},
        exact=True,
        plot=plot,
        scene="stability",
    )


def refit_bug(rng: Generator) -> Select:
    code = """\
chosen = rc.fit(X, y, rc.Lasso(), lam, standardize=True).coef != 0
refit = sm.OLS(y, sm.add_constant(X[:, chosen])).fit()
discoveries = refit.pvalues[1:] < 0.05"""
    return Select("reuse", code=code, scene="noise")


def nested(rng: Generator) -> Select:
    return Select("returns", scene="returns")


def explain_dropped(rng: Generator) -> Explain:
    return Explain(scene="pair")


QUESTIONS = (
    twin_share,
    keeps_one,
    rescaled_entry,
    most_selected,
    read_frequencies,
    refit_bug,
    nested,
    explain_dropped,
)
