"""The foot of a lesson: two recall questions, and the learner's own notes."""

from typing import Any

from lessons.kit import Lesson, Text
from lessons.kit.lesson import slug_of
from lessons.kit.markup import Html, joined, notice, tag
from lessons.recall.attempt import Attempt, find, question_id
from lessons.recall.card import CARD, act, card_html
from lessons.recall.keeping import storage_html
from lessons.recall.view import Reply, Turn, button, view_html

LONGEST_NOTE = 100_000  # characters; one for every lesson fills a third of a browser's storage


class Card(Turn, kw_only=True):
    question: str
    state: Attempt | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        find(self.question)


def card(request: Card) -> Reply:
    attempt, event = request.state, request.event
    again = bool(attempt and event and (event.action, event.on) == ("again", attempt.seed))
    if again or not attempt:
        attempt = Attempt(request.question, request.seed)
    change, t = act(attempt, event), Text("recall", request.language)
    html = joined(
        card_html(attempt, request, request.progress | change),
        attempt.revealed and tag("p", button(t("again"), "again", attempt.seed)),
    )
    return Reply(html, attempt, change, CARD if again else None, fresh=again or not request.state)


def study_html(lesson: Lesson[Any], language: str) -> Html:
    t, asked = Text("recall", language), lesson.on_the_page or lesson.questions[:2]
    names = [question_id(lesson, question) for question in asked]
    box = tag("textarea", rows=5, placeholder=t("notes.placeholder"), data_testid="note")
    too_long = t("notes.too_long", most=f"{LONGEST_NOTE:,}")
    note = tag(
        "rl-note",
        tag("label", tag("span", t("notes.label")), box, class_="rl-field"),
        tag("p", t("notes.merged"), class_="rl-small", hidden=True),
        notice("warning", too_long, role="alert", hidden=True),
        lesson=slug_of(lesson.folder),
        most=LONGEST_NOTE,
        data_script="recall/web/note.js",
    )
    cards = (view_html("card", f"card:{name}", language, question=name) for name in names)
    return joined(cards, storage_html(language), note)
