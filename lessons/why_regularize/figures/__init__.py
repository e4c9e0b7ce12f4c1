"""One module per view."""

from lessons.kit import Stage, Text
from lessons.why_regularize.experiment import Settings
from lessons.why_regularize.figures import causes, fund, redraws, wide, window


def stage(settings: Settings, t: Text) -> Stage:
    views = {
        "window": window.stage,
        "redraws": redraws.stage,
        "causes": causes.stage,
        "wide": wide.stage,
        "fund": fund.stage,
    }
    return views[settings.view](settings, t)
