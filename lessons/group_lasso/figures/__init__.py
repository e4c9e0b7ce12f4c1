"""One stage per view."""

from lessons.group_lasso.experiment import Settings
from lessons.group_lasso.figures import pair, teams, weights, wrong
from lessons.kit import Stage, Text

VIEWS = {
    "teams": teams.against_lasso,
    "weights": weights.stage,
    "wrong": wrong.stage,
    "squared": teams.against_ridge,
    "pair": pair.stage,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
