"""One module per view."""

from lessons.cross_validation.experiment import Settings
from lessons.cross_validation.figures import criteria, rounds, rule, selection, split, twins
from lessons.kit import Stage, Text

VIEWS = {
    "rule": rule.from_folds,
    "five": rule.from_table,
    "three": rule.from_table,
    "split": split.stage,
    "selection": selection.stage,
    "criteria": criteria.stage,
    "rounds": rounds.stage,
    "twins": twins.stage,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
