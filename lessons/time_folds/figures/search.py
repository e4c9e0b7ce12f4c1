"""The best validation score climbs with every recipe tried, though there is nothing to find."""

import numpy as np

from lessons.kit import Axis, Dots, Line, Numbers, Panel, Row, Rule, Slider, Stage, Text, by, num
from lessons.time_folds.experiment.search import TRIES, Search, run
from lessons.time_folds.experiment.setup import Settings


def stage(settings: Settings, t: Text) -> Stage:
    result = run()
    tries = Slider("tries", np.arange(1.0, TRIES + 1), default=TRIES, play=4)
    x = Axis(0.5, TRIES + 0.5, t("controls.tries"), ticks={k: str(k) for k in (1, 5, 10, 15, 20)})
    best, later = np.median(result.best, axis=0), np.median(result.later, axis=0)
    medians = Panel(
        t("search.medians", count=len(result.best)),
        t("search.medians_alt"),
        x,
        Axis.around(best, later, 0),
        [
            Rule(y=0, label=t("skill.truth"), color="truth", dash="dotted"),
            Line(tries.values, best, t("search.promised"), 0.6, color="validation", width=3.5),
            Line(tries.values, later, t("search.later"), 0.8, color="test", dash="dashed"),
            Dots(tries.value, by(tries, best), 7, color="validation"),
            Dots(tries.value, by(tries, later), 6, "square", color="test"),
        ],
        drag_x=tries,
    )
    rows = [
        Row(t(key), [num(values[0], ".3f"), num(by(tries, values), ".3f")], color)
        for key, values, color in (
            ("validation", best, "validation"),
            ("numbers.later", later, "test"),
        )
    ]
    header = [t("numbers.median"), t("numbers.first_try"), t.live("numbers.best_of", k=tries)]
    return Stage(
        [tries],
        [_one_search(result, tries, x, t), medians],
        [Numbers(rows, header)],
        t.live("caption.search", k=tries, best=by(tries, best), later=by(tries, later)),
    )


def _one_search(result: Search, tries: Slider, x: Axis, t: Text) -> Panel:
    at, best = tries.values, result.best[0]
    steps = np.repeat(at, 2)[1:], np.repeat(best, 2)[:-1]
    return Panel(
        t("search.one"),
        t("search.one_alt"),
        x,
        Axis.around(result.scores[0], [-0.02]),
        [
            Rule(y=0, color="truth", dash="dotted"),
            Dots(at, result.scores[0], 4.5, color="muted", upto=tries.value, name=t("search.each")),
            Line(*steps, color="validation", upto=by(tries, 2 * at - 1), name=t("search.best")),
            Dots(tries.value, by(tries, best), 7, color="validation"),
        ],
        drag_x=tries,
    )
