"""The course, in order. A lesson is imported when it is first needed."""

from importlib import import_module
from typing import Any

from lessons.kit import Lab, Lesson

# Each chapter's folders.
CHAPTERS = {
    "start": ("overfitting",),
    "shrinkage": ("why_regularize", "conventions", "svd_shrinkage", "priors"),
    "sparsity": ("soft_threshold", "geometry", "coordinate_descent", "correlated_factors"),
    "choosing": ("cross_validation", "time_folds"),
    "beyond": ("fused_lasso", "group_lasso", "proximal", "admm", "logistic"),
}
PRACTICE = ("summary", "quiz", "exercises", "your_data")

FOLDERS = tuple(folder for chapter in CHAPTERS.values() for folder in chapter)
LABS = ("home", *FOLDERS, "exercises")
PAGES = ("home", *FOLDERS, *PRACTICE)
ROUTES = {
    "new": ("overfitting", "why_regularize", "geometry", "cross_validation", "your_data"),
    "how": (
        "conventions",
        "svd_shrinkage",
        "soft_threshold",
        "coordinate_descent",
        "time_folds",
        "quiz",
    ),
    "all": (*FOLDERS, *PRACTICE),
}


def lesson(folder: str) -> Lesson[Any]:
    return import_module(f"lessons.{folder}").LESSON


def lab(folder: str) -> Lab[Any]:
    return lesson(folder) if folder in FOLDERS else import_module(f"lessons.{folder}").LAB
