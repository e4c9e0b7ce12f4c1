"""Spaced review: one question at a time, what is due first."""

from datetime import date
from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from lessons import catalog
from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.kit.markup import joined, tag
from lessons.quiz.bank import questions_on
from lessons.recall.attempt import Attempt
from lessons.recall.card import CARD, act, card_html
from lessons.recall.progress import Progress
from lessons.recall.schedule import in_study_order, standings
from lessons.recall.view import Reply, Turn, button


def topics(t: Text) -> dict[str, str]:
    named = {"all": t("everything")}
    for chapter, folders in catalog.CHAPTERS.items():
        named[chapter] = t("chapter", name=t(f"chapters.{chapter}"))
        named |= {slug_of(folder): Text(folder, t.language)("name") for folder in folders}
    return named


class Round(Struct):
    attempt: Attempt
    day: date
    passed: Annotated[list[str], Meta(max_length=1000)] = []  # on that day


class Reviewing(Turn, kw_only=True):
    topic: str = "all"
    visited: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()  # lessons, as in their links
    state: Round | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.topic not in topics(Text("quiz")):
            raise ValueError("there is no such topic")


def review(request: Reviewing) -> Reply:
    t, today, before = Text("quiz", request.language), request.today, request.state
    change = act(before.attempt, request.event) if before else Progress()
    progress = request.progress | change
    questions, known = questions_on(request.topic.replace("-", "_")), standings(progress, today)
    due = [name for name in questions if name in known and known[name].due <= today]
    met = [name for name in questions if name not in known and _is_visited(name, request)]

    state = before
    passed = before.passed if before and before.day == today else []
    if before and (event := request.event):
        if (event.action, event.on) == ("next", before.attempt.seed):
            state, passed = None, [*passed, before.attempt.id]
    elif before and _is_stale(before, request, [n for n in due or met if n not in passed]):
        state = None
    if not state:
        passed = [] if set(passed) >= set(questions) else passed
        waiting = [name for name in questions if name not in passed]
        Random(request.seed).shuffle(waiting)
        waiting.sort(key=lambda name: not _is_visited(name, request))
        first = in_study_order(waiting, known, today)[0]
        state = Round(Attempt(first, request.seed), today, passed)

    attempt, fresh = state.attempt, state is not before
    counts = t("review.counts", due=len(due), new=sum(name not in known for name in questions))
    lesson = tag("p", Text(attempt.lesson.folder, t.language)("name"), class_="rl-small")
    label, style = ("next", "rl-primary") if attempt.revealed else ("skip", None)
    html = joined(
        tag("p", counts, class_="rl-small"),
        card_html(attempt, request, progress, lesson),
        button(t(label), "next", attempt.seed, class_=style),
    )
    return Reply(html, state, change, CARD if fresh else None, fresh)


def _is_visited(question: str, request: Reviewing) -> bool:
    return question.split("/")[0] in request.visited


def _is_stale(state: Round, request: Reviewing, first: list[str]) -> bool:
    """Finished on an earlier day; or untouched, and in the way of questions that come first."""
    attempt = state.attempt
    if attempt.revealed:
        return state.day < request.today and bool(
            attempt.began and attempt.began[0] < request.today
        )
    return bool(first) and attempt.id not in first and not (attempt.tries or request.fields)
