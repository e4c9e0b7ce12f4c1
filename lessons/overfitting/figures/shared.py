"""The plot of the readings, which the home page shows too."""

from collections.abc import Sequence

from lessons.kit import Axis, Dots, Line, Mark, Panel, Points, Text
from lessons.overfitting.experiment import FIRST, LAST, TIMES, Readings, truth

COLDEST, WARMEST = 0, 35


def movable(sample: str | None = None, **when: Sequence[str]) -> Points:
    bounds = (FIRST, LAST), (COLDEST, WARMEST)
    return Points("points", *bounds, (0.1, 0.5), sample, folded=True, when=when)


def readings_panel(old: Readings, curves: Sequence[Mark], t: Text) -> Panel:
    hours = {float(hour): f"{hour}:00" for hour in range(FIRST, LAST + 1, 2)}
    return Panel(
        t("curve.title"),
        t("curve.alt"),
        Axis(FIRST - 0.4, LAST + 0.4, t("curve.x"), ticks=hours),
        Axis(COLDEST, WARMEST, t("curve.y")),
        [
            Line(TIMES, truth(TIMES), color="truth", dash="dashed", width=1.5, name=t("truth")),
            *curves,
            Dots(old.x, old.y, control="points"),
        ],
        weight=2,
    )
