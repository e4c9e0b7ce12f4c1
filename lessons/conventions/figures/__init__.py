"""One module for each view of the stage."""

from lessons.conventions.experiment import Settings
from lessons.conventions.figures import copying, penalising, repeating, rescaling, shifting
from lessons.kit import Stage, Text


def stage(settings: Settings, t: Text) -> Stage:
    if settings.view == "copy":
        return copying.stage(settings.library, t)
    views = {
        "penalty": penalising.stage,
        "rows": repeating.stage,
        "shift": shifting.stage,
        "units": rescaling.stage,
    }
    return views[settings.view](t)
