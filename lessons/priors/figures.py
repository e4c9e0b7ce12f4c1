"""Prior × likelihood = posterior; the same as loss + penalty; and the fit against the width."""

import numpy as np

from lessons.kit import (
    Axis,
    Band,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    Words,
    by,
    cursor,
    num,
    pick,
)
from lessons.priors.experiment import NOISE, SCALES, Result, Settings, run
from regcore.arrays import Array

METHODS = {"gaussian": "ridge", "laplace": "lasso"}


def stage(settings: Settings, t: Text) -> Stage:
    result, scale = run(settings), Slider("scale", SCALES, default=0.5)
    return Stage(
        sliders=[scale],
        panels=[
            _beliefs(result, settings, scale, t),
            _objective(result, settings, scale, t),
            _slopes(result, settings, scale, t),
        ],
        numbers=[_numbers(result, settings, scale, t)],
        caption=_caption(result, settings, scale, t),
    )


def _beliefs(result: Result, settings: Settings, scale: Slider, t: Text) -> Panel:
    def level(curves: Array) -> Array:
        return np.asarray(curves / curves.max(axis=-1, keepdims=True))

    posterior, at, color = result.posterior, result.slopes, METHODS[settings.prior]
    density = by(scale, level(posterior.density(at)))
    mode, mean = by(scale, posterior.mode), by(scale, posterior.mean)
    wrong = by(scale, result.fitted_without_n)
    likelihood = level(posterior.likelihood(at)[0])
    prior = by(scale, level(posterior.prior_density(at)))
    return Panel(
        t("beliefs.title"),
        t("beliefs.alt"),
        Axis(at[0], at[-1], t("slope")),
        Axis(0, 1.12, t("beliefs.y"), ticks={}),
        [
            Band(at, 0, density, color=color, name=t("beliefs.posterior")),
            Rule(x=wrong, color="wrong", shown=settings.forget_n),
            Label(
                wrong,
                1.08,
                t("slopes.without_n"),
                "end",
                dx=-5,
                color="wrong",
                shown=settings.forget_n,
            ),
            Line(at, prior, dash="dotted", name=t("beliefs.prior")),
            Line(
                at, likelihood, color="least_squares", dash="dashed", name=t("beliefs.likelihood")
            ),
            Line(at, density, color=color, width=3, name=t("beliefs.posterior")),
            Dots(mean, 0.04, shape="triangle", size=7, name=t("mean")),
            Label(mean, 0.04, t("mean"), dy=-16),
            Dots(mode, 1, color=color, name=t("mode")),
            Label(mode, 1, t("mode"), color=color, dy=-14),
        ],
        weight=1.3,
    )


def _objective(result: Result, settings: Settings, scale: Slider, t: Text) -> Panel:
    at, loss, penalty = result.slopes[::2], result.loss[::2], result.penalty[:, ::2]
    color, top = METHODS[settings.prior], 0.3 + 0.9 * result.estimate**2
    fitted, lowest = by(scale, result.fitted), by(scale, result.lowest)
    return Panel(
        t("sum.title"),
        t("sum.alt"),
        Axis(at[0], at[-1], t("slope")),
        Axis(-0.07 * top, top, t("sum.y"), ticks={}),
        [
            Line(at, by(scale, penalty), dash="dotted", name=t("sum.penalty")),
            Line(at, loss, color="least_squares", dash="dashed", name=t("sum.loss")),
            Line(at, by(scale, loss + penalty), color=color, width=3, name=t("sum.total")),
            Dots(fitted, lowest, color=color),
            Label(fitted, lowest, t(color), color=color, dy=18),
        ],
    )


def _slopes(result: Result, settings: Settings, scale: Slider, t: Text) -> Panel:
    posterior, color = result.posterior, METHODS[settings.prior]
    marks: list[Mark] = [
        cursor(scale.value),
        Rule(
            y=result.estimate,
            label=t("least_squares"),
            label_at=0,
            color="least_squares",
            dash="dashed",
        ),
        Line(SCALES, posterior.mode, color=color, width=3, name=t("mode")),
        Line(SCALES, posterior.mean, width=1.25, name=t("mean")),
        Dots(SCALES[::4], result.fitted[::4], size=5, hollow=True, color=color, name=t(color)),
        Dots(scale.value, by(scale, posterior.mean), shape="triangle", name=t("mean")),
        Dots(scale.value, by(scale, posterior.mode), color=color),
    ]
    if settings.forget_n:
        wrong = result.fitted_without_n
        marks += [
            Line(SCALES, wrong, color="wrong", dash="dotted", name=t("slopes.without_n")),
            Dots(scale.value, by(scale, wrong), color="wrong", shape="square"),
        ]
    ends = (t("slopes.narrow"), t("slopes.wide"))
    return Panel(
        t("slopes.title"),
        t("slopes.alt"),
        Axis(SCALES[0], SCALES[-1], t("slopes.x"), log=True, ends=ends),
        Axis.around(-0.02 * result.estimate, 1.08 * result.estimate),
        marks,
        drag_x=scale,
        weight=1.1,
    )


def _numbers(result: Result, settings: Settings, scale: Slider, t: Text) -> Numbers:
    def row(key: str, values: Array, spec: str = ".3f", color: str | None = None) -> Row:
        return Row(t(f"numbers.{key}"), [num(by(scale, values), spec)], color)

    prior, color = settings.prior, METHODS[settings.prior]
    rows = [
        Row(t("numbers.noise"), [num(NOISE)]),
        Row(t("least_squares"), [num(result.estimate, ".3f")], "least_squares"),
        row("mean", result.posterior.mean),
        row("mode", result.posterior.mode, color=color),
        row(f"lam.{prior}", result.lams, ".4g"),
        row(f"fit.{prior}", result.fitted, color=color),
    ]
    if settings.forget_n:
        rows += [
            row(f"wrong_lam.{prior}", result.lams_without_n, ".4g", "wrong"),
            row("wrong_fit", result.fitted_without_n, color="wrong"),
        ]
    return Numbers(rows)


def _caption(result: Result, settings: Settings, scale: Slider, t: Text) -> Words:
    def say(key: str) -> Words:
        return t.live(
            f"caption.{key}",
            scale=scale,
            n=settings.n,
            estimate=result.estimate,
            lam=by(scale, result.lams),
            mode=by(scale, result.posterior.mode),
            mean=by(scale, result.posterior.mean),
            kept=by(scale, result.fitted / result.estimate),
            wrong_lam=by(scale, result.lams_without_n),
            wrong=by(scale, result.fitted_without_n),
        )

    if settings.forget_n:
        return say("forget_n")
    if settings.prior == "gaussian":
        return say("gaussian")
    return pick(by(scale, result.posterior.mode == 0), [say("laplace"), say("zero")])
