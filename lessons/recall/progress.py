"""A learner's progress and notes, in the format of docs/progress.md. Merging loses nothing."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

FORMAT, VERSION = "regcore-progress", 1
MOST_CHARACTERS = 5 * 2**20  # all that a browser keeps for a site, so whatever it saved opens

Grade = Literal["A", "B", "C"]  # alone, with a hint, to relearn
Moment = Annotated[datetime, Meta(tz=True)]


class Unusable(ValueError):
    """Its first argument is the key of the message to show."""


def check_day(day: date) -> None:
    if not 2000 <= day.year <= 2200:
        raise ValueError("a day lies between the years 2000 and 2200")


class Review(Struct, frozen=True, forbid_unknown_fields=True):
    question: str
    day: date  # on the learner's calendar
    at: Moment  # when the attempt began; it identifies the attempt
    grade: Grade
    graded_at: Moment

    def __post_init__(self) -> None:
        check_day(self.day)


class Note(Struct, frozen=True, forbid_unknown_fields=True, order=True):
    """One version of a lesson's note. Versions written side by side are all kept."""

    lesson: str
    id: str
    text: str
    replaces: tuple[str, ...] = ()  # all the versions that it was edited from


class Exam(Struct, frozen=True, forbid_unknown_fields=True):
    day: date | None
    set_at: Moment

    def __post_init__(self) -> None:
        if self.day:
            check_day(self.day)


class _Header(Struct, frozen=True):
    format: str
    version: int


class Progress(Struct, frozen=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    reviews: tuple[Review, ...] = ()
    notes: tuple[Note, ...] = ()
    exam: Exam | None = None

    def __or__(self, other: "Progress") -> "Progress":
        """The same in either order, and unchanged by merging either side in again."""
        exams = [exam for exam in (self.exam, other.exam) if exam]
        return Progress(
            reviews=_first_of_each_day(self.reviews + other.reviews),
            notes=_current({*self.notes, *other.notes}),
            exam=max(exams, key=lambda exam: (exam.set_at, str(exam.day)), default=None),
        )

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()


def load(saved: str) -> Progress:
    if len(saved) > MOST_CHARACTERS:
        raise Unusable("too_large", "")
    try:
        text = saved.removeprefix("\ufeff")
        try:
            header = msgspec.json.decode(text, type=_Header)
        except msgspec.ValidationError:
            raise Unusable("foreign", "") from None
        if header.format != FORMAT or header.version < 1:
            raise Unusable("foreign", "")
        if header.version > VERSION:
            raise Unusable("newer", "")
        progress = msgspec.json.decode(text, type=Progress)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unusable("corrupt", str(error)) from None
    return progress | Progress()


def _first_of_each_day(reviews: Iterable[Review]) -> tuple[Review, ...]:
    """Only a day's first attempt at a question counts, with the grade that it was last given."""
    kept: dict[tuple[date, str], Review] = {}
    for review in sorted(reviews, key=lambda r: (r.graded_at, r.grade)):
        key = review.day, review.question
        if key not in kept or review.at <= kept[key].at:
            kept[key] = review
    return tuple(kept[key] for key in sorted(kept))


def _current(notes: set[Note]) -> tuple[Note, ...]:
    replaced = {(note.lesson, old) for note in notes for old in note.replaces if old != note.id}
    return tuple(sorted(note for note in notes if (note.lesson, note.id) not in replaced))
