"""The sheet: formulas by chapter, conversions and a glossary."""

from collections.abc import Iterable, Iterator, Sequence

from lessons.bodies import link_to
from lessons.kit import Text
from lessons.kit.markup import Content, Html, inline, joined, markdown, tag
from lessons.summary.formulas import CONVERSIONS, FORMULAS


def body(t: Text) -> Html:
    chapters = (
        (tag("h2", t(f"chapters.{chapter}")), _table(t, "formula_heads", _formulas(t, chapter)))
        for chapter in FORMULAS
    )
    conversions = _table(t, "conversion_heads", _conversions()), markdown(t("same_fit"))
    return tag(
        "div",
        tag("p", t("intro"), class_="rl-screen-only"),
        markdown(t("objective")),
        tag("div", chapters, class_="rl-formulas"),
        tag(
            "div",
            tag("section", tag("h2", t("conversions")), conversions),
            tag("section", tag("h2", t("glossary")), _glossary(t)),
            class_="rl-reference",
        ),
        class_="rl-sheet",
    )


def _table(t: Text, heads: str, rows: Iterable[Sequence[Content]]) -> Html:
    head = (tag("th", t(f"{heads}.{name}"), scope="col") for name in t.names_under(heads))
    lines = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", tag("tr", head)), tag("tbody", lines))


def _formulas(t: Text, chapter: str) -> Iterator[Sequence[Content]]:
    for key, (folder, *pieces) in FORMULAS[chapter].items():
        yield (
            tag("a", t(f"{key}.name"), href=f"{link_to(folder)}?lang={t.language}"),
            inline(";&ensp; ".join(f"${piece}$" for piece in pieces)),
            inline(t(f"{key}.when")),
        )


def _conversions() -> Iterator[Sequence[Content]]:
    for call, arguments in CONVERSIONS.values():
        passed = ", ".join(f"`{name}` = ${value}$" for name, value in arguments.items())
        yield inline(call), inline(passed)


def _glossary(t: Text) -> Html:
    """The reader's own language comes first."""
    other = Text(t.folder, "zh" if t.language == "en" else "en")
    keys = (f"terms.{name}" for name in t.names_under("terms"))
    pairs = (joined(t(key), " ", tag("span", other(key), lang=other.language)) for key in keys)
    return tag("ul", (tag("li", pair) for pair in pairs), class_="rl-glossary")
