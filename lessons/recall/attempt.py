"""One learner's go at one question: closed book, then hints, then the worked answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lessons.kit import Lesson, Text
from lessons.recall.answers import Unreadable, read_number
from lessons.recall.tasks import Numeric, Question, Select, Task, draw

HINTS = 2


@dataclass
class Attempt:
    lesson: Lesson[Any]
    question: Question
    seed: int
    tries: int = 0
    hints: int = 0
    right: bool = False
    revealed: bool = False
    feedback: str | None = None  # the key of the latest message
    slip: str | None = None  # the known mistake that the latest answer matches

    @cached_property
    def task(self) -> Task:
        return draw(self.question, self.seed)

    @property
    def key(self) -> str:
        return f"questions.{self.question.__name__}"

    @property
    def options(self) -> list[str]:
        names = Text(self.lesson.folder).names_under(f"{self.key}.options")
        return [names[i] for i in np.random.default_rng([self.seed, 1]).permutation(len(names))]

    def words(self, part: str, language: str) -> str:
        task = self.task
        fields = dict(task.given)
        if part.startswith(("worked", "conditions", "slips")):
            fields |= task.working
            fields |= {"answer": task.answer} if isinstance(task, Numeric) else {}
        return Text(self.lesson.folder, language)(f"{self.key}.{part}", **fields)

    def answer(self, given: str | None) -> None:
        """An empty, unreadable or ambiguous answer costs no try."""
        self.slip = None
        try:
            if not given or not given.strip():
                raise Unreadable("empty")
            self._mark(given)
        except Unreadable as reason:
            self.feedback = str(reason)
        else:
            self.tries += 1

    def _mark(self, given: str) -> None:
        task = self.task
        if isinstance(task, Numeric):
            value = read_number(given)
            self.right = task.matches(value, task.answer)
            self.slip = next(
                (k for k, slip in task.slips.items() if task.matches(value, slip)), None
            )
        elif isinstance(task, Select):
            self.right = given == task.right
            self.slip = None if self.right else given
        else:
            self.revealed, self.feedback = True, "compare"
            return
        self.revealed, self.feedback = self.right, "right" if self.right else "wrong"

    def pass_(self) -> None:
        """Admitting to not knowing is a try, and opens the hints."""
        self.tries, self.feedback, self.slip = self.tries + 1, None, None

    def hint(self) -> None:
        self.hints = min(self.hints + 1, HINTS)

    def reveal(self) -> None:
        self.revealed = True
