"""The course, in order. A lesson is imported when it is first needed."""

from importlib import import_module
from typing import Any

from lessons.kit import Lab, Lesson

# Each chapter's folders, with their Material icons.
CHAPTERS = {
    "shrinkage": {
        "why_regularize": "swap_vert",
        "conventions": "swap_horiz",
        "svd_shrinkage": "compress",
        "priors": "psychology",
    },
    "sparsity": {
        "soft_threshold": "exposure_zero",
        "geometry": "interests",
        "coordinate_descent": "stairs",
        "correlated_factors": "join_inner",
    },
    "choosing": {
        "cross_validation": "view_week",
        "time_folds": "view_timeline",
    },
    "beyond": {
        "fused_lasso": "linear_scale",
        "group_lasso": "groups",
        "proximal": "steps",
        "admm": "lan",
        "logistic": "ssid_chart",
    },
}
PRACTICE = {
    "summary": "description",
    "quiz": "quiz",
    "exercises": "terminal",
    "your_data": "upload_file",
}

FOLDERS = tuple(folder for chapter in CHAPTERS.values() for folder in chapter)
LABS = ("home", *FOLDERS, "exercises")
ICONS = {"home": "home"} | {
    k: v for page in (*CHAPTERS.values(), PRACTICE) for k, v in page.items()
}


def lesson(folder: str) -> Lesson[Any]:
    return import_module(f"lessons.{folder}").LESSON


def lab(folder: str) -> Lab[Any]:
    return lesson(folder) if folder in FOLDERS else import_module(f"lessons.{folder}").LAB
