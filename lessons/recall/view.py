"""What an <rl-view> sends, and what it gets back. The browser keeps the state between turns."""

from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lessons.kit import Text
from lessons.kit.markup import Html, notice, tag
from lessons.recall.attempt import Answer, Seed
from lessons.recall.progress import Grade, Moment, Progress, Unusable, check_day, load
from regcore.messages import Language

Action = Literal[
    Grade, "check", "pass", "hint", "reveal", "next", "hand_in", "anyway", "carry_on", "again"
]
Fields = Annotated[dict[Annotated[str, Meta(max_length=40)], Answer], Meta(max_length=100)]


class Event(Struct):
    """A press of a button. It may have waited long for the server, so it carries its own time."""

    action: Action
    day: date
    at: Moment
    on: Seed | None = None  # of the attempt that was on screen
    fields: Fields = {}

    def __post_init__(self) -> None:
        check_day(self.day)


class Turn(Struct, kw_only=True, dict=True):
    today: date
    language: Language = "en"
    seed: Seed = 0  # for whatever is drawn anew
    stored: Annotated[list[str], Meta(max_length=2)] = []  # progress files, without their notes
    fields: Fields = {}  # what is typed or chosen now
    event: Event | None = None

    def __post_init__(self) -> None:
        check_day(self.today)
        msgspec.json.encode(self)  # refuses half a surrogate pair, which no reply could hold

    @cached_property
    def progress(self) -> Progress:
        known = Progress()
        for text in self.stored:
            with suppress(Unusable):  # <rl-storage> says so
                known |= load(text)
        return known


class Reply(Struct):
    html: str
    state: Any = None
    change: Progress | None = None  # to add to the stored progress
    focus: str | None = None  # a selector for what to bring into view
    fresh: bool = False  # the questions are new, so the drafts are done with

    def __post_init__(self) -> None:
        self.html = str.__str__(self.html)  # msgspec encodes no subclass


def view_html(kind: str, keeps: str, language: str, **attributes: Any) -> Html:
    """Its state is stored under `keeps`. A {name} there is one of the page's choices."""
    t = Text("recall", language)
    afresh = tag("button", t("store.afresh"), type="button", data_afresh=True)
    return tag(
        "rl-view",
        tag("div", class_="rl-drawn"),
        notice("warning", tag("p", t("store.refused")), afresh, role="alert", hidden=True),
        kind=kind,
        keeps=keeps,
        language=language,
        data_script="recall/web/view.js",
        **attributes,
    )


def button(label: str, action: Action, on: int | None = None, **attributes: Any) -> Html:
    return tag("button", label, type="button", name=action, value=on, **attributes)
