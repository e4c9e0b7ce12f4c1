"""The front page: the first lesson's curve, with points to drag and one slider."""

from lessons.home.figures import Settings, stage
from lessons.kit import Lab
from lessons.overfitting.experiment import RIDGE_LAM
from lessons.overfitting.figures.shared import movable

LAB = Lab(
    folder="home",
    defaults=Settings(),
    controls=(movable(),),
    scenes={
        "no_penalty": {"strength": 0},
        "a_little": {"strength": RIDGE_LAM},
        "too_much": {"strength": 1},
    },
    stage=stage,
    frame=stage,
)
