"""All questions, and the mock exams drawn from them."""

from functools import cache
from itertools import zip_longest
from random import Random
from typing import Any

from lessons import catalog
from lessons.kit import Lesson
from lessons.recall.attempt import Attempt, question_id
from lessons.recall.tasks import Question

SHORTEST_PAPER = 8  # questions; longer if that leaves a lesson out


@cache
def bank() -> dict[str, tuple[Lesson[Any], Question]]:
    lessons = map(catalog.lesson, catalog.FOLDERS)
    return {question_id(lesson, q): (lesson, q) for lesson in lessons for q in lesson.questions}


def folders_of(topic: str) -> list[str]:
    """A topic is a chapter, a lesson's folder, or "all"."""
    return list(
        catalog.CHAPTERS.get(topic) or ([topic] if topic in catalog.FOLDERS else catalog.FOLDERS)
    )


def questions_on(topic: str) -> list[str]:
    folders = folders_of(topic)
    return [name for name, (lesson, _) in bank().items() if lesson.folder in folders]


def paper(chapter: str, number: int) -> list[Attempt]:
    """The same questions and numbers for everyone, taken from the lessons in turn."""
    dice = Random(f"{chapter} {number}")
    piles = [
        sorted(questions_on(folder), key=lambda _: dice.random()) for folder in folders_of(chapter)
    ]
    dealt = [name for round_ in zip_longest(*piles) for name in round_ if name]
    length = max(SHORTEST_PAPER, len(piles))
    return [Attempt(name, seed=int(2**32 * dice.random())) for name in dealt[:length]]
