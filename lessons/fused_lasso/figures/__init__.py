"""One stage per view."""

from lessons.fused_lasso.experiment import Settings
from lessons.fused_lasso.figures import columns, river, slips
from lessons.kit import Stage, Text

VIEWS = {
    "known": columns.stage,
    "validated": columns.stage,
    "nile": river.stage,
    "squared": slips.squared,
    "units": slips.units,
    "order": slips.order,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
