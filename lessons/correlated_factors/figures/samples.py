"""What is selected when the rows change."""

import numpy as np

from lessons.correlated_factors import experiment as ex
from lessons.correlated_factors.figures.paths import labels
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
    bars,
    by,
    cursor,
    lam_axis,
    num,
)

BAND = 0.8
PERCENT = {share: f"{share:.0%}" for share in (0, 0.2, 0.4, 0.6, 0.8, 1)}


def new_samples(settings: ex.Settings, t: Text) -> Stage:
    results = ex.redraws(settings.correlation)
    lasso, net = results["lasso"], results["elastic_net"]
    lam, panels = Slider("lam", lasso.lams, default=0.1), []
    x, y = (
        Axis.around(lasso.pair, net.pair, -0.1, label=t("redraws.axis", factor=t(f"factors.{f}")))
        for f in ("value", "quality")
    )
    errors: list[Mark] = []
    for name, result in (("lasso", lasso), ("elastic_net", net)):
        both = (result.pair != 0).all(axis=2)
        value, quality = result.pair[..., 0], by(lam, result.pair[..., 1])
        marks = [
            Dots(
                by(lam, np.where(both, value, np.nan)),
                quality,
                size=3,
                color=name,
                name=t("redraws.both"),
            ),
            Dots(
                by(lam, np.where(both, np.nan, value)),
                quality,
                size=4,
                hollow=True,
                width=1.2,
                shape="square",
                name=t("redraws.fewer"),
            ),
            Dots(ex.TRUTH[0], ex.TRUTH[1], size=7, shape="diamond", color="truth", name=t("truth")),
        ]
        title = t(f"redraws.title.{name}", count=ex.REDRAWS)
        panels.append(Panel(title, t("redraws.alt"), x, y, marks, equal=True))
        low, high = np.quantile(result.errors, [(1 - BAND) / 2, (1 + BAND) / 2], axis=1)
        errors += [
            Band(lam.values, low, high, color=name, width=0),
            Line(
                lam.values,
                result.errors.mean(axis=1),
                color=name,
                name=t(name),
                dash="solid" if name == "lasso" else "dashed",
            ),
        ]
    errors.append(cursor(lam.value))
    height = Axis.around(0, lasso.errors, net.errors)
    axis = lam_axis(lam.values, t, (t("paths.weak"), t("paths.strong")))
    panels.append(
        Panel(
            t("redraws.error_title", band=BAND),
            t("redraws.error_alt"),
            axis,
            height,
            errors,
            drag_x=lam,
        )
    )
    table = {
        "keeps_both": ([r.keeps(2) for r in results.values()], ".0%"),
        "keeps_one": ([r.keeps(1) for r in results.values()], ".0%"),
        "keeps_neither": ([r.keeps(0) for r in results.values()], ".0%"),
        "sd_value": ([r.spread[0] for r in results.values()], ".3f"),
        "sd_sum": ([r.spread[1] for r in results.values()], ".3f"),
        "error": ([r.errors.mean(axis=1) for r in results.values()], ".3f"),
        "sd_error": ([r.errors.std(axis=1) for r in results.values()], ".3f"),
    }
    rows = [
        Row(t(f"redraws.{key}"), [num(by(lam, cell), spec) for cell in cells])
        for key, (cells, spec) in table.items()
    ]
    caption = t.live(
        "redraws.caption",
        r=settings.correlation,
        both=by(lam, lasso.keeps(2)),
        one=by(lam, lasso.keeps(1)),
        sd=by(lam, lasso.spread[0]),
        sum=by(lam, lasso.spread[1]),
        net=by(lam, net.spread[0]),
    )
    numbers = Numbers(rows, ["", t("lasso"), t("net"), t("ridge")], list(results))
    return Stage([lam], panels, [numbers], caption)


def half_samples(settings: ex.Settings, t: Text) -> Stage:
    result, real = ex.resamples(settings), len(ex.TRUTH)
    lam, names = Slider("lam", result.lams, default=0.2), labels(result.names, t)
    at, y = np.arange(len(names)), Axis.of_names(names).flipped()
    divide = Rule(y=real - 0.5, color="truth", width=1.5, dash="dotted")
    reach = Axis.around(result.coefs, 0, label=t("coefficient"))
    marks = [
        bars(at, by(lam, result.coefs), horizontal=True, color="lasso"),
        divide,
        Label(reach.high, real, t("resamples.useless"), anchor="end", color="truth", dx=-4),
    ]
    panels = [Panel(t("resamples.fit", n=ex.ROWS), t("resamples.fit_alt"), reach, y, marks)]
    x = Axis(0, 1.02, t("resamples.x", count=ex.REDRAWS), ticks=PERCENT)
    for name, shares in result.frequencies.items():
        marks = [bars(at, by(lam, shares), horizontal=True, color=name), divide]
        marks.append(
            Rule(x=ex.STABLE, label=t("resamples.cut"), label_at=0.05, dash="dashed", width=1.5)
        )
        panels.append(Panel(t(f"resamples.title.{name}"), t("resamples.alt"), x, y, marks))
    columns = list(result.frequencies.values())
    rows = [Row(names[j], [num(by(lam, f[:, j]), ".0%") for f in columns]) for j in range(real)]
    rows += [
        Row(t("resamples.worst"), [num(by(lam, f[:, real:].max(axis=1)), ".0%") for f in columns]),
        *(
            Row(t(key), [num(by(lam, (f[:, part] >= ex.STABLE).sum(axis=1))) for f in columns])
            for key, part in (
                ("resamples.true", slice(real)),
                ("resamples.false", slice(real, None)),
            )
        ),
    ]
    caption = t.live(
        "resamples.caption",
        real=real,
        useless=len(names) - real,
        cut=ex.STABLE,
        true=by(lam, (result.coefs[:, :real] != 0).sum(axis=1)),
        false=by(lam, (result.coefs[:, real:] != 0).sum(axis=1)),
        stable_true=rows[-2].cells[0],
        stable_false=rows[-1].cells[0],
    )
    numbers = Numbers(rows, ["", t("lasso"), t("net")], list(result.frequencies))
    return Stage([lam], panels, [numbers], caption)


def pure_noise(settings: ex.Settings, t: Text) -> Stage:
    result = ex.noise()
    lam = Slider("lam", result.lams, default=ex.NOISE_LAM)
    centres, width = (np.arange(ex.BINS) + 0.5) / ex.BINS, 0.9 / ex.BINS
    shares = {name: counts / result.selected[:, None] for name, counts in result.counts.items()}
    passed, panels = {name: by(lam, share[:, 0]) for name, share in shares.items()}, []
    for name, share in shares.items():
        label = t.live("noise.label", share=passed[name], level=ex.LEVEL)
        marks = [
            bars(centres[1:], by(lam, share[:, 1:]), width, color="muted"),
            bars(centres[0], passed[name], width, color="wrong" if name == "same" else "test"),
            Rule(
                y=ex.LEVEL,
                label=t("noise.valid") if name == "same" else None,
                dash="dashed",
                width=1.5,
            ),
            Label(0, passed[name], label, anchor="start", dx=4, dy=-22),
        ]
        x, y = Axis(0, 1, t("noise.x")), Axis(0, 1.1, t("noise.y"), ticks=PERCENT)
        panels.append(Panel(t(f"noise.title.{name}"), t("noise.alt"), x, y, marks))
    rows = [
        Row(t("noise.samples"), [num(ex.REDRAWS)] * 2),
        Row(t("noise.selected"), [num(by(lam, result.selected))] * 2),
        Row(
            t("noise.passed", level=ex.LEVEL),
            [num(by(lam, c[:, 0])) for c in result.counts.values()],
        ),
        Row(t("noise.share"), [num(share, ".0%") for share in passed.values()]),
    ]
    caption = t.live("noise.caption", n=ex.NOISE_ROWS, p=ex.NOISE_COLUMNS, level=ex.LEVEL, **passed)
    return Stage([lam], panels, [Numbers(rows, ["", t("noise.same"), t("noise.fresh")])], caption)
