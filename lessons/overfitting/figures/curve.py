"""The fitted curve, its coefficients and its errors. No axis depends on the points."""

from collections.abc import Callable, Mapping

import numpy as np

from lessons.kit import (
    Axis,
    Band,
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
    Words,
    bars,
    by,
    cursor,
    lam_axis,
    num,
    on_log_axis,
)
from lessons.overfitting.experiment import (
    DEGREES,
    LAMS,
    LASSO_LAM,
    RIDGE_LAM,
    TIMES,
    TOP,
    Fits,
    Settings,
    new_readings,
    readings,
    run,
)
from lessons.overfitting.figures.shared import readings_panel
from regcore.arrays import Array, Mask

TALLEST = 20  # bar
LEAST, MOST = 0.1, 1000  # error
ERROR_TICKS = {LEAST: f"≤ {LEAST}", 1: "1", 10: "10", 100: "100", MOST: f"≥ {MOST}"}


def stage(settings: Settings, t: Text, pinned: Mapping[str, str] | None) -> Stage:
    if settings.penalty == "least_squares":
        return _plain(settings, t, pinned)
    method, new = settings.penalty, new_readings(settings.seed)
    old = readings(settings.seed, settings.points)
    degree = Slider("degree", DEGREES, TOP).pinned(pinned)
    lam = Slider("lam", LAMS, RIDGE_LAM if method == "ridge" else LASSO_LAM).pinned(pinned)
    fits, both = run(old, new, method, degree.values, LAMS), (degree, lam)
    now, at = np.isin(LAMS, lam.values), on_log_axis(LAMS)
    plain, fit = _part(fits, 0), _part(fits, now)
    curves = [
        Line(
            TIMES,
            by(degree, plain.curves),
            name=t("least_squares"),
            color="least_squares",
            width=1.5,
        ),
        Line(TIMES, by(both, fit.curves), name=t(method), color=method, width=3),
    ]
    errors = [(by(degree, e), by(both, e[:, now])) for e in (fits.train, fits.test)]
    axis = lam_axis(LAMS, t, (t("errors.loose"), t("errors.stiff")))
    best_lam = LAMS[fits.test.argmin(axis=1), None]
    cases = {
        "none": lam.values == 0,
        "stiff": (lam.values > best_lam) & (fit.test > 1.5 * fits.test.min(axis=1, keepdims=True)),
        "better": fit.test < plain.test[:, None],
        "no_gain": True,
    }
    changes = {
        "train": by(both, fit.train),
        "test": by(both, fit.test),
        "plain_train": by(degree, plain.train),
        "plain_test": by(degree, plain.test),
    }
    return Stage(
        both,
        [
            readings_panel(old, [*_new_dots(settings, t), *curves], t),
            _bars(by(both, fit.coefs), method, t),
            _errors(axis, at, by(lam, at[now]), errors, lam, t),
        ],
        [_numbers({"least_squares": (plain, (degree,)), method: (fit, both)}, t)],
        t.first_true(both, "caption", cases, **changes),
    )


def _plain(settings: Settings, t: Text, pinned: Mapping[str, str] | None) -> Stage:
    method, new = settings.penalty, new_readings(settings.seed)
    old = readings(settings.seed, settings.points)
    degree = Slider("degree", DEGREES, TOP).pinned(pinned)
    fits, now = run(old, new, method, DEGREES, 0), np.isin(DEGREES, degree.values)
    fit = Fits(*(array[now, 0] for array in vars(fits).values()))
    before = run(readings(settings.seed), new, method, degree.values, 0).curves[:, 0]
    moved, swing = bool(settings.points), np.abs(fit.curves - before).round(9)
    curves = [
        # The widest swings happen off the plot, so their size is drawn up from its floor.
        Band(TIMES, 0, by(degree, swing), fill=0.35, color="wrong", shown=moved),
        Line(TIMES, by(degree, before), color=method, dash="dotted", shown=moved),
        Line(TIMES, by(degree, fit.curves), name=t(method), color=method, width=3),
    ]
    errors = [(Table((), e[:, 0]), by(degree, e[now, 0])) for e in (fits.train, fits.test)]
    caption: Words = t.live(
        "caption.moved" if moved else "caption.plain",
        degree=degree,
        swing=by(degree, swing.max(axis=1)),
        train=by(degree, fit.train),
        test=by(degree, fit.test),
        best=DEGREES[fits.test.argmin()],
    )
    axis = Axis(0.5, TOP + 0.5, t("errors.degree"))
    return Stage(
        [degree],
        [
            readings_panel(old, [*_new_dots(settings, t), *curves], t),
            _bars(by(degree, fit.coefs), method, t),
            _errors(axis, DEGREES, degree.value, errors, degree, t),
        ],
        [_numbers({method: (fit, (degree,))}, t)],
        caption,
    )


def _part(fits: Fits, lams: int | Mask) -> Fits:
    return Fits(*(array[:, lams] for array in vars(fits).values()))


def _new_dots(settings: Settings, t: Text) -> list[Mark]:
    new = new_readings(settings.seed)
    dots = Dots(new.x, new.y, 3, hollow=True, width=1.2, color="test", name=t("curve.new"))
    return [dots] if settings.fresh else []


def _bars(coefs: Table, method: str, t: Text) -> Panel:
    def marked(where: Mask, height: Array | float) -> Table:
        return Table(coefs.sliders, np.where(where, height, np.nan))

    values = coefs.values
    beyond = marked(np.abs(values) > TALLEST, np.sign(values) * TALLEST)
    zero = Dots(DEGREES, marked(values == 0, 0), 4, hollow=True, width=1.5, name=t("bars.zero"))
    return Panel(
        t("bars.title"),
        t("bars.alt"),
        Axis(0.3, TOP + 0.7, t("bars.x")),
        Axis(-TALLEST, TALLEST),
        [
            bars(DEGREES, coefs, color=method),
            Dots(DEGREES, beyond, 4, "diamond", color="wrong", name=t("bars.beyond")),
            zero,
        ],
    )


def _errors(
    x: Axis, at: Array, now: Table, errors: list[tuple[Table, Table]], slider: Slider, t: Text
) -> Panel:
    """`errors` holds the training and the test error: each along the axis, and at the cursor."""
    marks: list[Mark] = [cursor(now)]
    for part, tables in zip(("train", "test"), errors, strict=True):
        along, here = (Table(each.sliders, each.values.clip(LEAST, MOST)) for each in tables)
        color = "ink" if part == "train" else part
        marks += [Line(at, along, color=color, name=t(f"numbers.{part}"))]
        marks += [Dots(now, here, color=color)]
    y = Axis(LEAST, MOST, log=True, ticks=ERROR_TICKS)
    return Panel(t("errors.title"), t(f"errors.alt.{slider.name}"), x, y, marks, drag_x=slider)


def _numbers(columns: Mapping[str, tuple[Fits, tuple[Slider, ...]]], t: Text) -> Numbers:
    def row(name: str, measure: Callable[[Fits], Array]) -> Row:
        cells = [num(by(sliders, measure(fit)), ".3g") for fit, sliders in columns.values()]
        return Row(t(f"numbers.{name}"), cells)

    rows = [
        row("train", lambda fit: fit.train),
        row("test", lambda fit: fit.test),
        row("largest", lambda fit: np.nanmax(np.abs(fit.coefs), axis=-1)),
        row("zeros", lambda fit: (fit.coefs == 0).sum(axis=-1)),
    ]
    return Numbers(rows, ["", *map(t, columns)], list(columns))
