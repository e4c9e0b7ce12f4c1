"""ISTA against FISTA, at each step length."""

from typing import Any

import numpy as np

from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    by,
    num,
    pick,
)
from lessons.kit.axes import SUPERSCRIPTS
from lessons.proximal import experiment as ex
from lessons.proximal.experiment import Settings

SOLVERS: dict[str, dict[str, Any]] = {
    "ISTA": {"color": "ink", "dash": "dashed"},
    "FISTA": {"color": "accent"},
}
CEILING = 1e3


def stage(settings: Settings, t: Text) -> Stage:
    run = ex.race(settings.lam, settings.seed)
    step = Slider("step", ex.STEPS, 1, labels=[t("race.step", step=s) for s in ex.STEPS])
    excess, last = run.excess, run.excess[..., -1]
    capped = np.minimum(last, CEILING)
    ticks = {10.0**k: "10" + str(k).translate(SUPERSCRIPTS) for k in (-9, -6, -3)}
    ticks |= {ex.ROUNDING: "≤10⁻¹²", 1.0: "1"}
    curves: list[Mark] = []
    ends: list[Mark] = [
        Rule(
            x=1,
            label=t("race.fista_limit"),
            label_at=0.03,
            dash="dotted",
            color="accent",
            width=1.5,
        ),
        Rule(x=2, label=t("race.ista_limit"), label_at=0.03, dash="dotted", width=1.5),
    ]
    for j, (name, style) in enumerate(SOLVERS.items()):
        heights = by(step, np.minimum(excess[:, j], CEILING**2))  # leaves by the top of the plot
        curves.append(Line(np.arange(ex.ITERATIONS + 1), heights, name=name, width=3, **style))
        ends += [
            Line(ex.STEPS, capped[:, j], name=name, **style),
            Dots(step.value, by(step, capped[:, j]), color=style["color"]),
        ]
    low, high = excess.min() / 10, 3 * CEILING
    ticks = {at: text for at, text in ticks.items() if at > low}
    y, y_capped = (
        Axis(low, high, t("race.y"), log=True, ticks=ticks | {CEILING: top})
        for top in ("10³", "≥10³")
    )
    x = Axis(
        0.4, 2.3, t("controls.step"), ticks={s: t("race.step", step=s) for s in (0.5, 1, 1.5, 2)}
    )
    panels = [
        Panel(t("race.title"), t("race.alt"), Axis(0, ex.ITERATIONS, t("race.x")), y, curves),
        Panel(t("race.ends", k=ex.ITERATIONS), t("race.ends_alt"), x, y_capped, ends, drag_x=step),
    ]
    above = [
        pick(by(step, e <= ex.ROUNDING), [num(by(step, e), ".2g"), f"≤ {ex.ROUNDING:g}"])
        for e in last.T
    ]
    rows = [
        Row(t("race.last"), [num(by(step, o), ".3g") for o in run.objective[..., -1].T]),
        Row(t("race.above"), above),
        Row(t("race.rises"), [num(by(step, r)) for r in run.rises.T]),
    ]
    fixed = [
        Row(t("minimum"), [num(run.minimum, ".3g")]),
        Row(t("race.lipschitz"), [num(run.lipschitz)]),
    ]
    blown, (ista, fista) = last > excess[..., 0], last.T
    outcomes = {
        "both_blown": blown.all(axis=1),
        "fista_blown": blown[:, 1],
        "ista_blown": blown[:, 0],
        "level": ista == fista,
        "fista_bumpy": (fista < ista) & (run.rises[:, 1] > 0),
        "fista_leads": fista < ista,
        "ista_leads": ista < fista,
    }
    promises = [t.live(f"race.promise.{key}", step=step) for key in ("both", "ista", "neither")]
    caption = t.live(
        "race.caption",
        promise=pick(by(step, (ex.STEPS > 1).astype(int) + (ex.STEPS >= 2)), promises),
        outcome=t.first_true(step, "race", outcomes, rises=by(step, run.rises[:, 1])),
    )
    tables = [Numbers(rows, ["", *SOLVERS], ["ink", "accent"]), Numbers(fixed)]
    return Stage([step], panels, tables, caption)
