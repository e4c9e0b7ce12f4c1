"""What ρ changes and what it does not, and two ways to end at a wrong answer."""

from typing import Any

import numpy as np

from lessons.admm import experiment as ex
from lessons.admm.figures import shared as s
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
    cursor,
    num,
    pick,
)
from regcore.arrays import Array


def _against_rho(
    rho: Slider, key: str, good: Array, bad: Array, names: list[str], t: Text
) -> Panel:
    color = "muted" if key == "speed" else "wrong"
    # Only the wide panel has room to label its lines directly.
    called: list[dict[str, Any]] = [{"label" if key == "speed" else "name": n} for n in names]
    marks = [
        cursor(rho.value),
        Line(ex.RHOS, bad, color=color, dash="dashed", **called[1]),
        Line(ex.RHOS, good, color="lasso", **called[0]),
        Dots(rho.value, by(rho, bad), color=color, shape="square"),
        Dots(rho.value, by(rho, good), color="lasso"),
    ]
    x = Axis(ex.RHOS[0] / 1.2, ex.RHOS[-1] * 1.2, "ρ", log=True)
    y = Axis.around(good, bad, 0, log=key == "stop.rounds")
    return Panel(t(f"{key}.title"), t(f"{key}.alt"), x, y, marks, drag_x=rho)


def speed(settings: ex.Settings, t: Text) -> Stage:
    lasso, rho = ex.problem(settings), Slider("rho", ex.RHOS, 20)
    runs = [[lasso.trace(each, adapt=adapt) for each in ex.RHOS] for adapt in (True, False)]
    rounds = np.array([[len(trace) for trace in run] for run in runs])
    factorisations = [by(rho, [trace.factorisations[-1] for trace in run]) for run in runs]
    adapted, fixed = (by(rho, [trace.z[-1] for trace in run]) for run in runs)
    names = [t("adaptive"), t("fixed")]
    rows = [
        Row(t("numbers.rounds"), [num(by(rho, each)) for each in rounds]),
        Row(t("numbers.factorisations"), [num(each) for each in factorisations]),
        *s.verdict(lasso, t, adapted, fixed),
    ]
    caption = t.live(
        "speed.caption",
        rho=rho,
        rounds=by(rho, rounds[1]),
        best=ex.RHOS[rounds[1].argmin()],
        fewest=rounds[1].min(),
        count=s.non_zero(fixed),
        error=lasso.error(fixed.values).max(),
    )
    dots = Dots(s.AT, fixed, color="muted", shape="square", size=3.5, name=names[1])
    panels = [
        _against_rho(rho, "speed", rounds[0], rounds[1], names, t),
        s.coefficients(lasso, adapted, t("speed.z"), names[0], t, [dots]),
    ]
    return Stage([rho], panels, [Numbers(rows, ["", *names], ["lasso", "muted"])], caption)


def stop(settings: ex.Settings, t: Text) -> Stage:
    lasso, rho = ex.problem(settings), Slider("rho", ex.RHOS, 10)
    traces = [lasso.trace(each, tol=ex.LOOSE / 100) for each in ex.RHOS]
    rounds = np.array([ex.stops(trace)[::-1] for trace in traces]).T

    def at_stops(name: str) -> Array:
        pairs = (zip(traces, rule, strict=True) for rule in rounds)
        return np.array([[getattr(trace, name)[k - 1] for trace, k in each] for each in pairs])

    z, dual = at_stops("z"), at_stops("dual")
    errors, names, hasty = lasso.error(z), [t("stop.both"), t("stop.primal")], by(rho, z[1])
    cells = {
        "rounds": (rounds, ".0f"),
        "primal": (at_stops("primal"), ".4f"),
        "dual": (dual, ".4f"),
    }
    rows = [
        Row(t(f"numbers.{key}"), [num(by(rho, each), spec) for each in values])
        for key, (values, spec) in cells.items()
    ] + s.verdict(lasso, t, by(rho, z[0]), hasty)
    fields = {"round": by(rho, rounds[1]), "error": by(rho, errors[1]), "dual": by(rho, dual[1])}
    captions = [t.live(f"stop.{key}", rho=rho, tol=ex.LOOSE, **fields) for key in ("same", "early")]
    dots = Dots(s.AT, hasty, color="wrong", shape="square", name=names[1])
    panels = [
        _against_rho(rho, "stop.rounds", rounds[0], rounds[1], names, t),
        _against_rho(rho, "stop.error", errors[0], errors[1], names, t),
        s.coefficients(lasso, by(rho, z[0]), t("stop.z"), names[0], t, [dots]),
    ]
    numbers = Numbers(rows, ["", t("stop.both_short"), t("primal")], ["lasso", "wrong"])
    return Stage([rho], panels, [numbers], pick(by(rho, rounds[1] < rounds[0]), captions))


def scale(settings: ex.Settings, t: Text) -> Stage:
    lasso, lams = ex.problem(settings), ex.SUMMED_LAMS
    slider, coefs = Slider("summed", lams, settings.lam, ".4g"), lasso.summed()
    z, right, lam = by(slider, coefs), ex.ROWS * settings.lam, by(slider, lams / ex.ROWS)
    marks: list[Mark] = [
        Rule(x=settings.lam, label=t("scale.copied"), color="wrong", dash="dashed", label_at=0.1),
        Rule(x=right, label=t("scale.converted"), dash="dashed", label_at=0.1),
        Line(lams, coefs.T, color="lasso"),
        cursor(slider.value),
        Dots(slider.value, z, color="lasso", size=4),
    ]
    x = Axis(lams[0], lams[-1], "λ′", log=True, ends=(t("least_squares"), t("mean_only")))
    panels = [
        Panel(t("scale.title"), t("scale.alt"), x, Axis(-1.25, 1.9), marks, drag_x=slider),
        s.coefficients(lasso, z, t("scale.z"), t("scale.fit"), t),
    ]
    rows = [
        s.row(t, "n", ex.ROWS),
        s.row(t, "wanted", settings.lam, ".3g"),
        s.row(t, "got", lam, ".3g"),
        *s.verdict(lasso, t, z),
        s.row(t, "answer", np.count_nonzero(lasso.answer)),
    ]
    captions = [
        t.live(f"scale.{key}", summed=slider, got=lam, lam=settings.lam, right=right)
        for key in ("wrong", "right")
    ]
    caption = pick(by(slider, np.isclose(lams, right)), captions)
    return Stage([slider], panels, [Numbers(rows)], caption)
