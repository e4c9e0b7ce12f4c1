"""Choosing λ on dated rows, and three ways in which a validation score comes to flatter."""

from functools import cache

from lessons.time_folds.experiment.choosing import compare
from lessons.time_folds.experiment.setup import ASSETS, FOLDS, HORIZON, MISSING, MIX, Settings

__all__ = ["Settings", "facts"]


@cache
def facts() -> dict[str, float]:
    runs = {data: compare(Settings(data=data)) for data in ("noise", "panel", "macro")}
    purged = runs["panel"].schemes["purged"]
    return {
        "best": purged.cv.lam_min,
        "least": purged.cv.mean.min(),
        "mean_only": purged.mean_only,
        "horizon": HORIZON,
        "gap": HORIZON - 1,
        "folds": FOLDS,
        "assets": ASSETS,
        "missing": MISSING,
        "mix": MIX,
        "quarters": runs["macro"].study.data.horizon,
        "shuffled": runs["noise"].schemes["shuffled"].r2.max(),
        **{f"{data}_proper": run.schemes["purged"].r2.max() for data, run in runs.items()},
        **{f"{data}_early": run.scaled_first.max() for data, run in runs.items()},
    }
