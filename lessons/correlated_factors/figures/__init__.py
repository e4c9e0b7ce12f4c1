"""One stage per view."""

from lessons.correlated_factors.experiment import Settings
from lessons.correlated_factors.figures import paths, samples
from lessons.kit import Stage, Text

VIEWS = {
    "paths": paths.three_penalties,
    "diabetes": paths.leave_and_return,
    "redraws": samples.new_samples,
    "resamples": samples.half_samples,
    "noise": samples.pure_noise,
}


def stage(settings: Settings, t: Text) -> Stage:
    return VIEWS[settings.view](settings, t)
