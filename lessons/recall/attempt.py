"""One learner's go at one question: closed book, then hints, then the worked answer."""

from datetime import date
from functools import cached_property
from random import Random
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from lessons import catalog
from lessons.kit import Lesson, Text
from lessons.kit.lesson import slug_of
from lessons.recall.answers import Unreadable, read_number
from lessons.recall.progress import Grade, Moment, check_day
from lessons.recall.tasks import Numeric, Question, Select, Task, draw

HINTS, LONGEST_ANSWER = 2, 2000

Seed = Annotated[int, Meta(ge=0, lt=2**32)]
Answer = Annotated[str, Meta(max_length=LONGEST_ANSWER)]
Objection = Literal["empty", "unreadable", "ambiguous"]


def question_id(lesson: Lesson[Any], question: Question) -> str:
    """Stored progress refers to this, so a question must keep its name."""
    return f"{slug_of(lesson.folder)}/{question.__name__}"


def find(name: str) -> tuple[Lesson[Any], Question]:
    folder = name.partition("/")[0].replace("-", "_")
    if folder in catalog.FOLDERS:
        lesson = catalog.lesson(folder)
        for question in lesson.questions:
            if question_id(lesson, question) == name:
                return lesson, question
    raise ValueError("there is no such question")


class Attempt(Struct, dict=True, omit_defaults=True):
    """The browser keeps it between requests, so its fields are a stored format."""

    id: str
    seed: Seed
    tries: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    hints: Annotated[int, Meta(ge=0, le=HINTS)] = 0
    right: bool = False
    revealed: bool = False
    given: Answer | None = None
    feedback: Literal[Objection, "right", "wrong", "missed", "compare"] | None = None
    slip: str | None = None  # the known mistake that the latest answer matches
    own_grade: Grade | None = None
    began: tuple[date, Moment] | None = None  # set when it is first recorded

    def __post_init__(self) -> None:
        slips = Text(self.lesson.folder).names_under(f"{self._text_key}.slips")
        if self.slip not in (None, *slips):
            raise ValueError("this question has no such slip")
        if self.began:
            check_day(self.began[0])

    @property
    def lesson(self) -> Lesson[Any]:
        return find(self.id)[0]

    @cached_property
    def task(self) -> Task:
        return draw(find(self.id)[1], self.seed)

    @property
    def field(self) -> str:
        return f"answer-{self.seed}"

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
        return f"questions.{self.id.partition('/')[2]}"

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

    def meant(self, entered: str | None) -> str | None:
        """The page knows an option by its letter alone: its name could give the answer away."""
        if not isinstance(self.task, Select):
            return entered
        return dict(zip(ascii_lowercase, self.options, strict=False)).get(entered or "")

    def objection(self, given: str | None) -> Objection | None:
        """Why this answer cannot be marked, if it cannot."""
        if not given or not given.strip():
            return "empty"
        try:
            if isinstance(self.task, Numeric):
                read_number(given)
        except Unreadable as reason:
            return "ambiguous" if str(reason) == "ambiguous" else "unreadable"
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
            value = read_number(given, task.percent)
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
        if not self.tries:
            self.tries, self.feedback = 1, None

    def hint(self) -> None:
        if self.tries and not self.revealed:
            self.hints = min(self.hints + 1, HINTS)

    def reveal(self) -> None:
        if self.tries and not self.revealed:
            self.revealed, self.feedback = True, "missed" if self.given else None
