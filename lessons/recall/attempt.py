"""One learner's go at one question: closed book, then hints, then the worked answer."""

import secrets
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from random import Random
from string import ascii_lowercase
from typing import Any

from lessons.kit import Lesson, Text
from lessons.kit.lesson import slug_of
from lessons.recall.answers import Unreadable, read_number
from lessons.recall.progress import Grade
from lessons.recall.tasks import Numeric, Question, Select, Task, draw

HINTS = 2


def question_id(lesson: Lesson[Any], question: Question) -> str:
    """Stored progress refers to this, so a question must keep its name."""
    return f"{slug_of(lesson.folder)}/{question.__name__}"


@dataclass
class Attempt:
    lesson: Lesson[Any]
    question: Question
    seed: int = field(default_factory=lambda: secrets.randbits(32))
    tries: int = 0
    hints: int = 0
    right: bool = False
    revealed: bool = False
    given: str | None = None
    feedback: str | None = None  # the key of the latest message
    slip: str | None = None  # the known mistake that the latest answer matches
    own_grade: Grade | None = None
    began: tuple[date, datetime] | None = None  # set when it is first recorded

    @cached_property
    def task(self) -> Task:
        return draw(self.question, self.seed)

    @property
    def id(self) -> str:
        return question_id(self.lesson, self.question)

    @cached_property
    def key(self) -> str:
        """For widgets. It reaches the browser, so it must not reveal the seed."""
        return secrets.token_hex(6)

    @property
    def field(self) -> str:
        return f"answer-{self.key}"

    @property
    def instruction(self) -> str:
        if isinstance(self.task, Numeric):
            return "number.exact" if self.task.exact else "number.close"
        return "choose" if isinstance(self.task, Select) else "explain"

    @property
    def options(self) -> list[str]:
        names, dice = (
            Text(self.lesson.folder).names_under(f"{self._text_key}.options"),
            Random(self.seed),
        )
        return sorted(names, key=lambda _: dice.random())

    @property
    def _text_key(self) -> str:
        return f"questions.{self.question.__name__}"

    @property
    def grade(self) -> Grade:
        """A alone, B after a hint or a wrong try, C unsolved; B for words, until self-marked."""
        if self.right:
            return self.own_grade or ("A" if self.tries == 1 and not self.hints else "B")
        return self.own_grade or ("B" if self.feedback == "compare" else "C")

    def words(self, part: str, language: str) -> str:
        task = self.task
        fields = dict(task.given)
        if part.startswith(("worked", "conditions", "slips")):
            fields |= task.working
            fields |= {"answer": task.answer} if isinstance(task, Numeric) else {}
        return Text(self.lesson.folder, language)(f"{self._text_key}.{part}", **fields)

    def lettered_options(self, language: str) -> dict[str, str]:
        return {
            name: f"**({letter})** {self.words(f'options.{name}', language)}"
            for letter, name in zip(ascii_lowercase, self.options, strict=False)
        }

    def shown_answer(self) -> str | None:
        is_option = isinstance(self.task, Select) and self.given in self.options
        return (
            f"({ascii_lowercase[self.options.index(self.given or '')]})"
            if is_option
            else self.given
        )

    def objection(self, given: str | None) -> str | None:
        """Why this answer cannot be marked, if it cannot."""
        if not given or not given.strip():
            return "empty"
        try:
            if isinstance(self.task, Numeric):
                read_number(given)
        except Unreadable as reason:
            return str(reason)
        return None

    def answer(self, given: str | None) -> None:
        """An empty, unreadable or ambiguous answer costs no try."""
        if self.revealed:
            return
        task, self.slip, self.feedback = self.task, None, self.objection(given)
        if self.feedback or not given:
            return
        self.tries, self.given = self.tries + 1, given
        if isinstance(task, Numeric):
            value = read_number(given)
            self.right = task.matches(value, task.answer)
            self.slip = next((k for k, v in task.slips.items() if task.matches(value, v)), None)
        elif isinstance(task, Select):
            self.right = given == task.right
            self.slip = None if self.right else given
        else:
            self.revealed, self.feedback = True, "compare"
            return
        self.revealed, self.feedback = self.right, "right" if self.right else "wrong"

    def hand_in(self, given: str | None) -> None:
        """In an exam there is one try, and a blank is one."""
        self.answer(given)
        self.tries, self.revealed = 1, True
        if self.feedback in ("empty", "wrong"):
            self.feedback = "missed"

    def pass_(self) -> None:
        """Admitting to not knowing is a try, and opens the hints."""
        self.tries, self.feedback, self.slip = self.tries + 1, None, None

    def hint(self) -> None:
        self.hints = min(self.hints + 1, HINTS)

    def reveal(self) -> None:
        self.revealed = True
        if self.feedback == "wrong":
            self.feedback = "missed"
