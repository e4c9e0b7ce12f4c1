"""The iterates, the measures of progress, and the arithmetic of each update."""

import numpy as np

from lessons.coordinate_descent import progress
from lessons.coordinate_descent.experiment import WARM, Result, Settings, contours, run
from lessons.coordinate_descent.progress import ROUNDING
from lessons.coordinate_descent.solvers import BUGS
from lessons.kit import (
    Arrows,
    Axis,
    Dots,
    Label,
    Line,
    Mark,
    Numbers,
    Panel,
    Rects,
    Row,
    Rule,
    Slider,
    Stage,
    Text,
    Words,
    bars,
    by,
    num,
    pick,
)
from regcore.arrays import Array

NAMES = [f"β{digit}" for digit in "₁₂₃₄₅₆₇₈"]


def stage(settings: Settings, t: Text) -> Stage:
    result = run(settings)
    counts = np.arange(len(result.coefs), dtype=float)
    update = Slider("update", counts, min(8, counts[-1]), ".0f", play=2 + settings.columns // 2)
    iterates = _zigzag if settings.columns == 2 else _bars
    arithmetic = _arithmetic(result, update) if result.steps else {}
    tables = [_steps(arithmetic, settings, update, t)] if arithmetic else []
    second = (
        progress.squeeze(result, _color(settings), update, t)
        if settings.progress == "floor"
        else progress.measures(result, settings.progress == "gap", update, t)
    )
    return Stage(
        sliders=[update],
        panels=[iterates(result, settings, update, t), second],
        numbers=[*tables, _numbers(result, settings, update, t)],
        caption=_caption(result, settings, arithmetic, update, t),
    )


def _color(settings: Settings) -> str:
    return "wrong" if settings.solver in BUGS else "lasso" if settings.a == 1 else "elastic_net"


def _zigzag(result: Result, settings: Settings, update: Slider, t: Text) -> Panel:
    (x, y), color, (best_x, best_y) = result.coefs.T, _color(settings), result.best
    seen = by(update, np.arange(len(x)) + 1)
    marks = [
        Rule(x=0, color="muted", width=1),
        Rule(y=0, color="muted", width=1),
        Line(*contours(result, settings), color="muted", width=1, opacity=0.7),
        Line(x, y, color=color, width=1.5, dash="dotted", opacity=0.55),
        Line(x, y, color=color, width=3, upto=seen),
        Dots(best_x, best_y, size=8, shape="diamond", hollow=True),
        Label(best_x, best_y, t("optimum"), anchor="end", dx=-13, dy=-6),
        Dots(by(update, x), by(update, y), size=6.5, color=color),
    ]
    x_axis = Axis.around(np.clip(x, -5, 8), -0.2, 2.5, label=t("zigzag.x"))
    y_axis = Axis.around(np.clip(y, -5, 8), -0.2, best_y + 0.4, label=t("zigzag.y"))
    return Panel(t("zigzag.title"), t("zigzag.alt"), x_axis, y_axis, marks, equal=True, weight=1.1)


def _bars(result: Result, settings: Settings, update: Slider, t: Text) -> Panel:
    at, coefs = np.arange(settings.columns), result.coefs
    y = Axis.around(np.clip(coefs, -5, 5), result.best, -0.5)
    heights, marks = np.clip(coefs, y.low, y.high), list[Mark]()
    if result.steps:
        column = np.array([np.nan, *(step.column for step in result.steps)])
        left, right = by(update, column - 0.5), by(update, column + 0.5)
        marks.append(Rects(left, y.low, right, y.high, color="muted", opacity=0.15))
    marks += [
        Rule(y=0, color="muted", width=1),
        bars(at, by(update, heights), color=_color(settings)),
        Arrows(at - 0.45, result.best, at + 0.45, result.best, head=False, name=t("optimum")),
    ]
    for j in at.tolist():
        # A tiny bar looks like none, so say which it is.
        kind = by(update, np.select([coefs[:, j] == 0, np.abs(coefs[:, j]) < 0.05], [1, 2]))
        color = pick(kind, ["ink", "ink", "ink" if result.steps else "wrong"])
        marks.append(Label(j, 0, pick(kind, ["", "0", "≠ 0"]), dy=-16, color=color))
    return Panel(t("bars.title"), t("bars.alt"), Axis.of_names(NAMES), y, marks, weight=1.1)


def _arithmetic(result: Result, update: Slider) -> dict[str, Words]:
    def of(field: str) -> Array:
        return np.array([np.nan, *(getattr(step, field) for step in result.steps)])

    fields = ("old", "correlation", "thresholded", "new")
    column = by(update, [0, *(step.column + 1 for step in result.steps)])
    return {field: num(by(update, of(field)), ".3f") for field in fields} | {
        "divisor": num(result.steps[0].divisor),
        "beta": pick(column, ["βⱼ", *NAMES]),
        "x": pick(column, [name.replace("β", "x") for name in ("βⱼ", *NAMES)]),
    }


def _steps(fields: dict[str, Words], settings: Settings, update: Slider, t: Text) -> Numbers:
    cut, right = settings.lam * settings.a, settings.s + settings.lam * (1 - settings.a)
    threshold = divide = "lasso" if settings.a == 1 else "elastic_net"
    if settings.solver in ("no_divide", "half_scaled") and right != 1:
        divide = "bug" if settings.s != 1 or settings.solver == "half_scaled" else divide
        threshold = "bug" if settings.solver == "half_scaled" else threshold

    def row(key: str, cell: Words) -> Row:
        label = t.live(f"steps.{key}", cut=cut, used=cut / right, right=right, **fields)
        once_begun = pick(by(update, update.values > 0), ["–", cell])
        return Row(label, [once_begun], "wrong" if key.endswith("bug") else None)

    return Numbers(
        [
            row("add", t.live("steps.term", size=fields["old"], x=fields["x"])),
            row("correlate", fields["correlation"]),
            row(f"threshold.{threshold}", fields["thresholded"]),
            row(f"divide.{divide}", fields["new"]),
            row("subtract", t.live("steps.term", size=fields["new"], x=fields["x"])),
        ]
    )


def _small(values: Array, update: Slider) -> Words:
    is_rounding = (values > 0) & (values < ROUNDING)
    shown = num(by(update, np.where(is_rounding, 0, values)), ".2g")
    return pick(by(update, is_rounding), [shown, f"< {ROUNDING:g}"])


def _numbers(result: Result, settings: Settings, update: Slider, t: Text) -> Numbers:
    report, zeros = result.report, by(update, (result.coefs == 0).sum(axis=1))
    objective = num(by(update, report.objective), ".5g")
    certified = pick(by(update, report.optimal), [t("no"), t("yes")])
    rows = [
        Row(t("objective"), [objective, num(result.minimum, ".5g")]),
        Row(t("numbers.zeros"), [num(zeros), num((result.best == 0).sum())]),
        Row(t("change"), [_small(result.change, update), "0"], "series2"),
        Row(t("kkt"), [_small(report.kkt, update), "0"], "series0"),
        Row(t("duality_gap"), [_small(result.gap, update), "0"], "ink"),
        Row(t("numbers.certified"), [certified, t("yes")]),
    ]
    if settings.progress == "floor":
        floor = [num(by(update, report.objective - result.gap), ".5g"), num(result.minimum, ".5g")]
        rows.insert(1, Row(t("floor.name"), floor, "series4"))
    return Numbers(rows, ["", t("numbers.now"), t("optimum")])


def _caption(
    result: Result, settings: Settings, arithmetic: dict[str, Words], update: Slider, t: Text
) -> Words:
    report, k, solver = result.report, update.values, settings.solver
    always, is_bug = np.ones(len(k), dtype=bool), solver in BUGS
    far = (result.distance > 0.01) & (k >= settings.columns)
    shut_out = ((result.coefs == 0) & (result.best != 0)).any(axis=1) & (k >= settings.columns)
    stuck = far & (result.change < 1e-6)
    fall, rise = (result.coefs[1] - result.coefs[:4][-1])[:2] * [1, -1]
    hands_over = (
        settings.columns == 2 and fall > 0.1 and np.isclose(fall, settings.correlation * rise)
    )
    cases = {"start_warm" if settings.warm else "start": k == 0}
    if solver == "subgradient":
        cases |= {"subgradient_done": report.optimal, "subgradient": always}
    else:
        cases |= {
            "harmless": report.optimal & is_bug,
            "one_sweep": report.optimal & (settings.correlation == 0),
            "certified": report.optimal,
            "shut_out": shut_out & (solver == "no_return"),
            "runaway": (report.objective > 2 * result.null) & is_bug,
            "stuck": stuck & is_bug,
            "cut_short": (k == k[-1]) & (not is_bug),
            "hand_over": (k == 3) & hands_over,
            "crawl": far & (result.distance > 50 * result.change),
            "bug": always & (solver in ("no_divide", "half_scaled")),
            "zero": np.array([False, *(step.new == 0 for step in result.steps)]),
            "step": always,
        }
    which = np.argmax(list(cases.values()), axis=0)
    used, position = np.unique(which, return_inverse=True)
    keys = [f"caption.{name}" for name in np.array(list(cases))[used]]
    fields = arithmetic | {
        "r": settings.correlation,
        "rise": rise,
        "fall": fall,
        "last": k[-1],
        "k": num(update.value),
        "first": num(report.optimal.argmax()),
        "cut": num(settings.lam * settings.a),
        "previous": num(WARM * settings.lam),
        "tol": num(result.tolerance, ".2g"),
        "best_zeros": num((result.best == 0).sum()),
        "zeros": by(update, (result.coefs == 0).sum(axis=1)),
        "objective": by(update, report.objective),
        "null": result.null,
        "gap": by(update, result.gap),
        "change": by(update, result.change),
        "distance": by(update, result.distance),
    }
    return pick(by(update, position), [t.live(key, **fields) for key in keys])
