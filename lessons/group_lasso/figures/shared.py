"""What several views draw alike."""

import numpy as np

from lessons.kit import Axis, Dots, Panel, Rects, Rule, Slider, Text, bars, by
from regcore.arrays import Array

GROUP = "series0"


def coefficients(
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
