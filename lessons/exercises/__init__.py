"""The exercises page: four functions to write, then one experiment to run with them."""

from lessons.exercises.experiment import Settings
from lessons.exercises.figures import stage
from lessons.exercises.snippet import snippet
from lessons.kit import Choice, Lab

# Each exercise, and the folder of the lesson that teaches it.
TAUGHT_IN = {
    "ridge": "conventions",
    "soft_threshold": "soft_threshold",
    "lasso": "coordinate_descent",
    "time_folds": "time_folds",
}

LAB = Lab(
    folder="exercises",
    defaults=Settings(),
    controls=[Choice("correlation", (0, 0.5, 0.9))],
    scenes={"weak": {"lam": "min"}, "moderate": {"lam": 0.1}, "steadiest": {"lam": "max"}},
    stage=stage,
    snippet=snippet,
)
