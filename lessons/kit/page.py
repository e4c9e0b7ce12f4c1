"""A lesson's page below its title: the stage, then the reasoning below the fold."""

import inspect
from typing import Any

from lessons.kit.lesson import Lesson
from lessons.kit.markup import (
    Content,
    Html,
    code,
    column,
    folded,
    inline,
    joined,
    markdown,
    notice,
    tag,
)
from lessons.kit.stage import lab_html, snippet_html
from lessons.kit.text import Text


def intro(t: Text) -> Html:
    return tag("p", inline(t("intro")), class_="rl-intro")


def lesson_html(lesson: Lesson[Any], t: Text, extra: Content, recall: Content) -> Html:
    """`extra` is what is particular to one page, and stands just below the stage."""
    facts = lesson.facts()
    source = (f"# {part.__module__}\n{inspect.getsource(part)}" for part in lesson.sources)

    def section(key: str, *content: Content) -> Html:
        return tag("section", tag("h2", t(f"page.{key}")), content, id=key)

    below = column(
        extra,
        section("derivation", markdown(t("derivation", **facts))),
        section("conditions", markdown(t("conditions", **facts))),
        section("mistake", notice("warning", markdown(t("mistake", **facts)))),
        folded(t("page.source"), code("\n\n".join(source))),
        section("recall", recall),
        section("reading", markdown(t("reading"))),
    )
    snippet = folded(t("page.snippet"), snippet_html(lesson), id="snippet")
    return joined(intro(t), lab_html(lesson, t), tag("div", snippet, below, class_="rl-below"))
