"""ADMM as it runs: update by update at one ρ, and round by round as ρ adapts."""

import numpy as np

from lessons.admm.experiment import SHOWN_ROUNDS, Settings, Trace, by_update, problem
from lessons.admm.figures import shared as s
from lessons.kit import (
    Axis,
    Dots,
    Line,
    Mark,
    Numbers,
    Panel,
    Row,
    Slider,
    Stage,
    Table,
    Text,
    bars,
    by,
    num,
    pick,
)


def steps(settings: Settings, t: Text) -> Stage:
    lasso = problem(settings)
    trace = lasso.trace(settings.start, rounds=SHOWN_ROUNDS)
    count = np.arange(1, 3 * len(trace) + 1)
    update = Slider("update", count.astype(float), 3, ".0f", play=2)
    x, z, u = (by(update, values) for values in by_update(trace))
    done, now = by(update, count // 3), by(update, (count + 2) // 3)
    fields = {"round": now, "x": s.non_zero(x), "z": s.non_zero(z), "p": len(s.AT)}
    fields["cut"] = num(settings.lam / settings.start)
    captions = [t.live(f"steps.caption.{name}", **fields) for name in "xzu"]
    copy = Dots(s.AT, x, color=s.X_COLOR, size=5, name=t("steps.x"))
    tally = [bars(s.AT, u, color=s.U_COLOR)]
    primal, dual = (
        by(update, np.append(np.nan, each)[done.values]) for each in (trace.primal, trace.dual)
    )
    rows = [
        s.row(t, "done", done),
        s.row(t, "cut", settings.lam / settings.start, ".3g"),
        s.row(t, "primal", primal, ".2g", s.PRIMAL),
        s.row(t, "dual", dual, ".2g", s.DUAL),
        Row(t("numbers.x"), [s.non_zero(x)], s.X_COLOR),
        Row(t("numbers.z"), [s.non_zero(z)], "lasso"),
        s.row(t, "error", s.error(lasso, z), ".3f"),
        s.row(t, "factorisations", trace.factorisations[-1]),
    ]
    panels = [
        s.coefficients(lasso, z, t("steps.copies"), t("steps.z"), t, [copy]),
        Panel(t("steps.u"), t("steps.alt"), s.columns(t), Axis.around(u, 0), tally, weight=0.75),
        _residuals(trace, done, t),
    ]
    return Stage([update], panels, [Numbers(rows)], pick(by(update, (count - 1) % 3), captions))


def adapt(settings: Settings, t: Text) -> Stage:
    lasso = problem(settings)
    trace = lasso.trace(settings.start, adapt=True)
    count = np.arange(1, len(trace) + 1)
    slider = Slider("round", count.astype(float), len(trace), ".0f", play=3)
    # A fixed ρ may finish first, and then keeps its last answer.
    fixed = lasso.trace(settings.start, rounds=len(trace)).z
    held = by(slider, fixed[np.minimum(count, len(fixed)) - 1])
    done, z, rho = by(slider, count), by(slider, trace.z), by(slider, trace.rho)
    move = np.append(np.sign(np.diff(trace.rho)).astype(int) + 1, 3)
    fields = {"rho": rho, "round": done, "count": by(slider, trace.factorisations)}
    fields["error"] = s.error(lasso, held)
    captions = [t.live(f"adapt.{key}", **fields) for key in ("down", "stay", "up", "done")]
    marks = [
        Line([0, len(trace)], [settings.start] * 2, color="muted", dash="dashed", name=t("fixed")),
        Line(count, trace.rho, upto=done, color="lasso", name=t("adaptive")),
        Dots(done, rho, color="lasso"),
    ]
    rows = [
        Row("ρ", [num(rho, ".3g"), num(settings.start)]),
        Row(t("numbers.factorisations"), [num(fields["count"]), num(1)]),
        *s.verdict(lasso, t, z, held),
    ]
    stuck = Dots(s.AT, held, color="muted", shape="square", size=4, name=t("fixed"))
    y = Axis.around(trace.rho, 0.1, 10, log=True)
    panels = [
        Panel(t("adapt.title"), t("adapt.alt"), _rounds(trace, t), y, marks, drag_x=slider),
        _residuals(trace, done, t),
        s.coefficients(lasso, z, t("adapt.z"), t("adaptive"), t, [stuck]),
    ]
    numbers = Numbers(rows, ["", t("adaptive"), t("fixed")], ["lasso", "muted"])
    return Stage([slider], panels, [numbers], pick(by(slider, move), captions))


def _rounds(trace: Trace, t: Text) -> Axis:
    return Axis(0, len(trace) + 1, t("round"))


def _residuals(trace: Trace, done: Table, t: Text) -> Panel:
    count = np.arange(1, len(trace) + 1)
    primal, dual = (np.where(each > 0, each, np.nan) for each in (trace.primal, trace.dual))
    marks: list[Mark] = [
        Line(count, primal, color=s.PRIMAL, opacity=0.2),
        Line(count, dual, color=s.DUAL, opacity=0.25, dash="dashed"),
        Line(count, primal, color=s.PRIMAL, upto=done, name=t("primal")),
        Line(count, dual, color=s.DUAL, upto=done, dash="dashed", name=t("dual")),
        Dots(count, primal, color=s.PRIMAL, upto=done, size=3),
        Dots(count, dual, color=s.DUAL, upto=done, size=3, shape="square"),
    ]
    y = Axis.around(trace.primal, trace.dual, log=True)
    return Panel(t("residuals.title"), t("residuals.alt"), _rounds(trace, t), y, marks)
