"""More columns than rows, and few that matter: three fits side by side."""

import numpy as np

from lessons.kit import Axis, Dots, Numbers, Panel, Row, Slider, Stage, Text, Value, bars, by, num
from lessons.why_regularize.experiment import (
    WIDE_COLUMNS,
    WIDE_LAMS,
    WIDE_ROWS,
    Settings,
    wide,
    wide_truth,
)


def stage(settings: Settings, t: Text) -> Stage:
    fits, truth = wide(settings.seed), wide_truth()
    lam, at = Slider("lam", WIDE_LAMS, default=0.2), np.arange(1, WIDE_COLUMNS + 1)
    y = Axis.around(truth, *(fit.coefs for fit in fits.values()))

    def live(method: str, name: str) -> Value:
        values = getattr(fits[method], name)
        return values[0] if method == "least_squares" else by(lam, values)

    real = truth != 0
    panels = [
        Panel(
            t(f"wide.titles.{method}"),
            t("wide.alt"),
            Axis(0, WIDE_COLUMNS + 1, t("wide.x")),
            y,
            [
                bars(at, live(method, "coefs"), 0.85, color=method),
                Dots(at[real], truth[real], 5, "diamond", True, color="truth", name=t("truth")),
            ],
        )
        for method in fits
    ]
    rows = [
        Row(t(f"wide.rows.{name}"), [num(live(method, name), spec) for method in fits])
        for name, spec in (("training", ".2f"), ("test", ".2f"), ("non_zero", ".0f"))
    ]
    caption = t.live(
        "wide.caption",
        n=WIDE_ROWS,
        p=WIDE_COLUMNS,
        real=real.sum(),
        lam=lam,
        kept=live("lasso", "non_zero"),
        **{method: live(method, "test") for method in fits},
    )
    return Stage([lam], panels, [Numbers(rows, ["", *map(t, fits)], list(fits))], caption)
