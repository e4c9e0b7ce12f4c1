"""Recall questions on what a penalty's number means."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Line, Panel, Rule, Text
from lessons.kit.grids import log_grid
from lessons.recall.tasks import Explain, Numeric, Select

ROW_COUNTS = (10, 20, 50, 100, 200, 500)


def _lam(rng: Generator) -> float:
    return float(rng.choice([0.02, 0.05, 0.1, 0.2, 0.25, 0.5]))


def ridge_alpha(rng: Generator) -> Numeric:
    n, lam = int(rng.choice([40, 60, 80, 120, 200, 500])), _lam(rng)
    return Numeric(
        rc.convert(lam, target="sklearn.Ridge", n=n).value,
        slips={"copied": lam, "doubled": 2 * n * lam, "divided": lam / n},
        given={"n": n, "lam": lam},
        scene="copied",
    )


def duplicate_rows(rng: Generator) -> Select:
    return Select("ridge", scene="rows", slip_scenes={"lasso": "known_lasso"})


def closed_form_bug(rng: Generator) -> Select:
    code = """\
# minimise SSE/(2n) + lam * ||b||^2 / 2, with a free intercept
Xc, yc = X - X.mean(axis=0), y - y.mean()
beta = np.linalg.solve(Xc.T @ Xc + lam * np.eye(p), Xc.T @ yc)
intercept = y.mean() - X.mean(axis=0) @ beta"""
    scenes = {"standardise": "units", "intercept": "shift"}
    return Select("no_n", code=code, scene="copied", slip_scenes=scenes)


def glmnet_lambda(rng: Generator) -> Numeric:
    n, sd, lam = int(rng.choice([50, 100, 200])), int(rng.choice([2, 4, 5, 10])), _lam(rng)
    return Numeric(
        rc.convert(lam, 0, target="glmnet.gaussian", n=n, y_sd=sd).value,
        slips={"copied": lam, "rows": n * lam, "divided": lam / sd},
        given={"n": n, "sd": sd, "lam": lam},
        scene="glmnet",
    )


def new_unit(rng: Generator) -> Numeric:
    k, lam = int(rng.choice([2, 3, 5, 10])), _lam(rng)
    return Numeric(
        k**2 * lam,
        slips={"same": lam, "linear": k * lam, "divided": lam / k**2},
        given={"k": k, "lam": lam},
        scene="units",
    )


def rows_from_path(rng: Generator) -> Numeric:
    n, alphas = int(rng.choice(ROW_COUNTS)), log_grid(2, 2000)

    def plot(t: Text) -> Panel:
        x = np.resize([1.0, -1.0], n)
        lams = alphas * rc.convert(1, source="sklearn.Ridge", n=n).value
        kept = rc.path(x[:, None], x, rc.Ridge(), lams).coefs[:, 0]
        ticks = {float(tick): str(tick) for tick in (2, 5, *ROW_COUNTS, 1000)}
        return Panel(
            t("halving.title"),
            t("halving.alt"),
            Axis(alphas[0], alphas[-1], "alpha", log=True, ticks=ticks),
            Axis(0, 1, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}),
            [Rule(y=0.5, color="muted", dash="dashed", width=1), Line(alphas, kept, color="ridge")],
        )

    return Numeric(n, slips={"halved": n / 2, "doubled": 2 * n}, plot=plot, scene="rows")


def shifted_y(rng: Generator) -> Select:
    return Select("both", scene="shift")


def why_standardise(rng: Generator) -> Explain:
    return Explain(scene="units")


QUESTIONS = (
    ridge_alpha,
    duplicate_rows,
    closed_form_bug,
    glmnet_lambda,
    new_unit,
    rows_from_path,
    shifted_y,
    why_standardise,
)
