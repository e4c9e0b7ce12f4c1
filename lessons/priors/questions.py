"""Recall questions on penalties as priors."""

import numpy as np
from numpy.random import Generator

import regcore as rc
from lessons.kit import Axis, Line, Panel, Text
from lessons.recall.tasks import Explain, Numeric, Select


def _setting(rng: Generator) -> tuple[int, int, float]:
    """n, σ and the prior's scale."""
    n, scale = rng.choice([20, 40, 50, 100]), rng.choice([0.1, 0.2, 0.25, 0.5])
    return int(n), int(rng.integers(2, 6)), float(scale)


def ridge_lam(rng: Generator) -> Numeric:
    n, noise, tau = _setting(rng)
    return Numeric(
        rc.prior_lam("gaussian", tau, n=n, noise=noise),
        slips={"no_n": noise**2 / tau**2, "no_square": noise**2 / (n * tau)},
        given={"n": n, "noise": noise, "tau": tau},
        scene="ridge",
        slip_scenes={"no_n": "forget_n"},
    )


def sparse_mean(rng: Generator) -> Select:
    return Select("mode", scene="zero_mode")


def laplace_mode(rng: Generator) -> Numeric:
    n, noise, b = _setting(rng)
    lam = rc.prior_lam("laplace", b, n=n, noise=noise)
    estimate = int(lam) + int(rng.integers(2, 5))
    return Numeric(
        float(rc.slope_posterior(estimate, noise / np.sqrt(n), "laplace", b).mode),
        slips={"no_n": max(estimate - n * lam, 0), "ridge": estimate / (1 + lam)},
        given={"n": n, "noise": noise, "b": b, "estimate": estimate},
        working={"lam": lam},
        scene="lasso",
        slip_scenes={"no_n": "forget_n"},
    )


def more_rows(rng: Generator) -> Numeric:
    (n, noise, tau), times = _setting(rng), int(rng.choice([2, 4, 5, 10]))
    lam = rc.prior_lam("gaussian", tau, n=n, noise=noise)
    return Numeric(
        rc.prior_lam("gaussian", tau, n=times * n, noise=noise),
        slips={"same": lam, "grows": times * lam},
        given={"n": n, "more": times * n, "lam": lam},
        working={"times": times},
        scene="more_rows",
    )


def lam_from_peaks(rng: Generator) -> Numeric:
    mode, gap = int(rng.integers(1, 5)), int(rng.integers(1, 5))
    estimate, at = mode + gap, np.linspace(-1, 10, 221)
    posterior = rc.slope_posterior(estimate, 0.8, "gaussian", 0.8 * np.sqrt(mode / gap))

    def plot(t: Text) -> Panel:
        likelihood, density = posterior.likelihood(at), posterior.density(at)
        marks = [
            Line(
                at, likelihood, color="least_squares", dash="dashed", name=t("beliefs.likelihood")
            ),
            Line(at, density, color="ridge", name=t("beliefs.posterior")),
        ]
        x = Axis(at[0], at[-1], t("slope"), ticks={k: str(k) for k in range(10)})
        return Panel(t("peaks.title"), t("peaks.alt"), x, Axis.around(density, 0), marks)

    return Numeric(
        estimate / float(posterior.mode) - 1,
        slips={"gap": gap, "share": mode / estimate},
        working={"mode": mode, "estimate": estimate},
        plot=plot,
        scene="ridge",
    )


def prior_bug(rng: Generator) -> Select:
    code = """\
# Prior N(0, tau^2) on each coefficient; noise N(0, sigma^2)
lam = sigma**2 / tau**2
mode = rc.fit(X, y, rc.Ridge(), lam).coef"""
    scenes = {"times_n": "more_rows", "flip": "vague", "lasso": "lasso"}
    return Select("no_n", code=code, scene="forget_n", slip_scenes=scenes)


def zero_belief(rng: Generator) -> Explain:
    return Explain(scene="zero_mode")


QUESTIONS = (
    ridge_lam,
    sparse_mean,
    laplace_mode,
    more_rows,
    lam_from_peaks,
    prior_bug,
    zero_belief,
)
