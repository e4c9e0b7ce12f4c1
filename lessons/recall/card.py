"""One question on a page."""

from typing import Any

from lessons.kit import Lesson, Text


def show_recall(lesson: Lesson[Any], t: Text) -> None:
    pass
