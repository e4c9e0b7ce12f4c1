"""The front page: ridge and lasso side by side, under one slider."""

from lessons.home.experiment import Settings
from lessons.home.figures import stage
from lessons.kit import Lab

LAB = Lab(
    folder="home",
    defaults=Settings(),
    scenes={
        "no_penalty": {"lam": 0},
        "shrink": {"lam": 0.5},
        "select": {"lam": 16},
        "mean_only": {"lam": "max"},
    },
    stage=stage,
)
