"""Group lengths and coefficients, the race to enter first, and right groups against wrong."""

from typing import Any

import numpy as np

import regcore as rc
from lessons.group_lasso import experiment as ex
from lessons.kit import (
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
    lam_axis,
    num,
    pick,
)
from regcore.arrays import Array

GROUP = "series0"
STYLES: dict[str, dict[str, Any]] = {
    "right": {"color": GROUP},
    "wrong": {"color": "series9", "dash": "dashed"},
    "lasso": {"color": "lasso", "dash": "dotted"},
}


def stage(settings: ex.Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)


def _coefficients(
    title: str,
    t: Text,
    lam: Slider,
    coefs: Array,
    truth: Array,
    teams: dict[str, int],
    x: Axis,
    color: str,
) -> Panel:
    """A bar per column, on a grey stripe per group. `teams` gives each name its size."""
    sizes = np.array(list(teams.values()))
    team = np.repeat(np.arange(len(sizes)), sizes)
    at = np.arange(len(team)) + 0.7 * team
    top, bottom = at[sizes.cumsum() - sizes] - 0.55, at[sizes.cumsum() - 1] + 0.55
    ticks = dict(zip(((top + bottom) / 2).tolist(), teams, strict=True))
    marks = [
        Rects(x.low, top, x.high, bottom, color="muted", opacity=0.12),
        Rule(x=0, color="muted", width=1),
        bars(at, by(lam, coefs), 0.85, horizontal=True, color=color),
        Dots(
            truth[truth != 0],
            at[truth != 0],
            size=4,
            shape="diamond",
            hollow=True,
            width=1.5,
            color="truth",
            name=t("true_non_zero"),
        ),
    ]
    y = Axis(bottom[-1], top[0], ticks=ticks, named=True)
    return Panel(title, t("bars.alt"), x, y, marks)


def _lengths(title: str, fits: ex.Fits, lam: Slider, color: str, end: str, t: Text) -> Panel:
    norms = ex.TEAMS.norms(fits.coefs)
    marks: list[Mark] = [Rule(x=lam.value, color="muted", width=1.5)]
    for g, name in enumerate(ex.NAMES):
        real = ex.TEAMS.norms(np.array(ex.TRUTH))[g] > 0
        ink = color if real else "muted"
        marks += [
            Line(
                fits.lams,
                norms[:, g],
                t(f"teams.{name}"),
                label_at=0,
                color=ink,
                dash="solid" if real else "dashed",
            ),
            Dots(lam.value, by(lam, norms[:, g]), size=4.5, color=ink),
        ]
    x = lam_axis(fits.lams, t, (t("lengths.light"), end))
    return Panel(title, t("lengths.alt"), x, Axis.around(norms, 0), marks, drag_x=lam, weight=1.3)


def _against(
    rival: str, grouped: ex.Fits, other: ex.Fits, lam: Slider, t: Text
) -> tuple[list[Panel], Numbers]:
    teams = {t(f"teams.{name}"): size for name, size in zip(ex.NAMES, ex.SIZES, strict=True)}
    x = Axis.around(grouped.coefs, other.coefs, ex.TRUTH, label=t("coefficient"))
    sides = {"group": (grouped, GROUP), rival: (other, rival)}
    panels = [
        _coefficients(t(f"bars.{key}"), t, lam, fits.coefs, np.array(ex.TRUTH), teams, x, color)
        for key, (fits, color) in sides.items()
    ]
    counts = [ex.members(grouped), ex.members(other)]
    rows = [
        Row(
            t(f"described.{name}"),
            [t.live("numbers.of", count=by(lam, kept[:, g]), size=ex.SIZES[g]) for kept in counts],
        )
        for g, name in enumerate(ex.NAMES)
    ]
    lengths = [np.linalg.norm(fits.coefs, axis=1) for fits in (grouped, other)]
    rows.append(Row(t("numbers.length"), [num(by(lam, each), ".3f") for each in lengths]))
    return panels, Numbers(rows, [t("non_zero"), t("numbers.group"), t(rival)], [GROUP, rival])


def _kept(fits: ex.Fits, lam: Slider, t: Text) -> Words:
    counts = ex.members(fits)
    fields = {"kept": by(lam, (counts > 0).sum(axis=1)), "total": len(ex.SIZES), "lam": lam}
    options = [t.live(f"caption.{key}", **fields) for key in ("none", "whole")]
    return pick(by(lam, counts.any(axis=1)), options)


def _teams(settings: ex.Settings, t: Text) -> Stage:
    grouped, lasso = ex.teams(settings.seed, rc.Lasso())
    lam = Slider("lam", grouped.lams, default=0.1)
    panels, numbers = _against("lasso", grouped, lasso, lam, t)
    counts = ex.members(lasso)
    split = ((counts > 0) & (counts < ex.SIZES)).sum(axis=1)
    options = [t("caption.unsplit"), t.live("caption.split", split=by(lam, split))]
    remark = pick(by(lam, split > 0), options)
    caption = t.live("caption.both", first=_kept(grouped, lam, t), second=remark)
    lengths = _lengths(t("lengths.group"), grouped, lam, GROUP, t("mean_only"), t)
    return Stage([lam], [lengths, *panels], [numbers], caption)


def _squared(settings: ex.Settings, t: Text) -> Stage:
    grouped, ridge = ex.teams(settings.seed, rc.Ridge())
    lam = Slider("lam", grouped.lams, default=0.16)
    panels, numbers = _against("ridge", grouped, ridge, lam, t)
    kept = by(lam, ex.members(ridge).sum(axis=1))
    remark = t.live("caption.squared", kept=kept, columns=len(ex.TRUTH))
    caption = t.live("caption.both", first=_kept(grouped, lam, t), second=remark)
    lengths = _lengths(t("lengths.ridge"), ridge, lam, "ridge", t("lengths.heavy"), t)
    return Stage([lam], [lengths, *panels], [numbers], caption)


def _weights(settings: ex.Settings, t: Text) -> Stage:
    race, power = ex.race(settings.seed), Slider("power", ex.POWERS, default=0)
    at, even = np.arange(len(ex.RACE_SIZES)), 1 / len(ex.RACE_SIZES)
    x = Axis.of_names([str(size) for size in ex.RACE_SIZES], t("race.x"))
    low, middle, high = (by(power, points) for points in race.entry)
    pull = Panel(
        t("race.pull"),
        t("race.pull_alt"),
        x,
        Axis.around(race.entry, 0),
        [
            Rects(at - 0.2, low, at + 0.2, high, color=GROUP, opacity=0.35, name=t("race.range")),
            Dots(at, middle, color=GROUP, name=t("race.median")),
        ],
    )
    shares = [by(power, race.first[:, g]) for g in at]
    # A label that would sit on the dashed line moves above it.
    tops = np.where(race.first > even - 0.07, np.maximum(race.first, even), race.first)
    y = Axis(0, 1.05, ticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)})
    first = Panel(
        t("race.first"),
        t("race.first_alt"),
        x,
        y,
        [
            bars(at, by(power, race.first), color=GROUP),
            Rule(y=even, color="muted", dash="dashed", width=1.5, name=t("race.even")),
            *(Label(float(g), by(power, tops[:, g]), num(shares[g], ".1%"), dy=-12) for g in at),
        ],
    )
    rows = [
        Row(str(size), [num(by(power, race.weights[:, g]), ".2f"), num(shares[g], ".1%")])
        for g, size in enumerate(ex.RACE_SIZES)
    ]
    lead = race.first[:, -1] - race.first[:, 0]
    level = np.ptp(race.first, axis=1) < 0.1
    verdicts = [t(f"caption.{key}") for key in ("small", "large", "level")]
    caption = t.live(
        "caption.race",
        races=ex.RACES,
        large=shares[-1],
        small=shares[0],
        size=ex.RACE_SIZES[-1],
        verdict=pick(by(power, np.where(level, 2, lead > 0)), verdicts),
    )
    header = [t(f"numbers.{key}") for key in ("columns", "weight", "first")]
    return Stage([power], [pull, first], [Numbers(rows, header)], caption)


def _wrong(settings: ex.Settings, t: Text) -> Stage:
    fits, truth = ex.groupings(settings.seed), np.array(ex.SQUARE_TRUTH)
    lams = fits["right"].lams
    lam = Slider("lam", lams, default=0.16)
    errors = {name: each.error(ex.SQUARE_TRUTH) for name, each in fits.items()}
    x = Axis.around(fits["right"].coefs, fits["wrong"].coefs, truth, label=t("coefficient"))
    panels = []
    for name, groups in (("right", ex.RIGHT), ("wrong", ex.WRONG)):
        order = np.argsort(groups, kind="stable")
        teams = {str(g + 1): ex.SIDE for g in range(ex.SIDE)}
        coefs, color = fits[name].coefs[:, order], STYLES[name]["color"]
        panels.append(
            _coefficients(t(f"bars.{name}"), t, lam, coefs, truth[order], teams, x, color)
        )
    marks: list[Mark] = [Rule(x=lam.value, color="muted", width=1.5)]
    for name, error in errors.items():
        marks += [
            Line(lams, error, t(name), label_at=0, **STYLES[name]),
            Dots(lam.value, by(lam, error), color=STYLES[name]["color"]),
        ]
    axis, y = (
        lam_axis(lams, t, (t("lengths.light"), t("lengths.heavy"))),
        Axis.around(*errors.values(), 1),
    )
    panels.append(Panel(t("error.title"), t("error.alt"), axis, y, marks, drag_x=lam, weight=1.4))
    best = {name: error.min() for name, error in errors.items()}
    rows = [
        Row(t(name), [num(by(lam, error), ".2f"), num(best[name], ".2f")], STYLES[name]["color"])
        for name, error in errors.items()
    ]
    noise = {
        name: by(lam, (each.coefs[:, truth == 0] != 0).sum(axis=1)) for name, each in fits.items()
    }
    caption = t.live(
        "caption.wrong",
        lam=lam,
        columns=int((truth == 0).sum()),
        right_noise=noise["right"],
        wrong_noise=noise["wrong"],
        **best,
    )
    header = [t(f"numbers.{key}") for key in ("error", "here", "best")]
    return Stage([lam], panels, [Numbers(rows, header)], caption)


VIEWS = {"teams": _teams, "weights": _weights, "wrong": _wrong, "squared": _squared}
