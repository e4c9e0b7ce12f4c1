"""One module per view."""

from lessons.kit import Stage, Text
from lessons.soft_threshold.experiment import Settings
from lessons.soft_threshold.figures import one_column, two_columns


def stage(settings: Settings, t: Text) -> Stage:
    return one_column.stage(settings, t) if settings.view == "one" else two_columns.stage(t)
