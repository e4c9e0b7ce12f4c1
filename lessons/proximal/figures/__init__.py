"""One module for each view."""

from lessons.kit import Stage, Text
from lessons.proximal.experiment import Settings
from lessons.proximal.figures import moves, prox, race, stream

VIEWS = {
    "moves": moves.stage,
    "prox": prox.stage,
    "race": race.stage,
    "stream": stream.stage,
    "gallery": prox.gallery,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
