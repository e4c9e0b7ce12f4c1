"""One stage for each view."""

from lessons.kit import Stage, Text
from lessons.time_folds.experiment import Settings
from lessons.time_folds.figures import choose, compare, overlap, price, search

VIEWS = {
    "choose": choose.stage,
    "compare": compare.stage,
    "overlap": overlap.stage,
    "search": search.stage,
    "price": price.stage,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
