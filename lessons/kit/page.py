"""A lesson's page below its title: the stage, then the reasoning below the fold."""

import inspect
from typing import Any

from lessons.kit.glossary import prose
from lessons.kit.lesson import Lesson
from lessons.kit.markup import (
    Content,
    Html,
    code,
    column,
    folded,
    joined,
    markdown,
    notice,
    tag,
)
from lessons.kit.stage import lab_html, snippet_html
from lessons.kit.text import Text


def intro(t: Text) -> Html:
    return tag("div", prose(t("intro"), t.language), class_="rl-intro")


def lesson_html(lesson: Lesson[Any], t: Text, extra: Content, recall: Content) -> Html:
    """`extra` is what is particular to one page, and stands just below the stage."""
    facts = lesson.facts()
    source = (f"# {part.__module__}\n{inspect.getsource(part)}" for part in lesson.sources)

    def told(key: str) -> Html:
        return prose(t(key, **facts), t.language)

    def section(key: str, *content: Content) -> Html:
        return tag("section", tag("h2", t(f"page.{key}")), content, id=key)

    below = column(
        extra,
        section("derivation", told("derivation")),
        section("conditions", told("conditions")),
        section("mistake", notice("warning", told("mistake"))),
        folded(t("page.source"), code("\n\n".join(source))),
        section("recall", recall),
        section("reading", markdown(t("reading"))),
    )
    snippet = folded(t("page.snippet"), snippet_html(lesson), id="snippet")
    return joined(intro(t), lab_html(lesson, t), tag("div", snippet, below, class_="rl-below"))
