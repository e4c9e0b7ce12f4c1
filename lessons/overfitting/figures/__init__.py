"""The curve through the readings, or else the paths on real data."""

from collections.abc import Mapping

from lessons.kit import Stage, Text
from lessons.overfitting.experiment import Settings
from lessons.overfitting.figures import curve, paths


def stage(settings: Settings, t: Text, pinned: Mapping[str, str] | None = None) -> Stage:
    return paths.stage(t) if settings.view == "diabetes" else curve.stage(settings, t, pinned)
