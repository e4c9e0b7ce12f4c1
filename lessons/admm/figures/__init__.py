"""One stage for each view."""

from lessons.admm.experiment import Settings
from lessons.admm.figures import rounds, split, tuning
from lessons.kit import Stage, Text

VIEWS = {
    "steps": rounds.steps,
    "speed": tuning.speed,
    "adapt": rounds.adapt,
    "stop": tuning.stop,
    "scale": tuning.scale,
    "moments": split.moments,
    "consensus": split.consensus,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
