"""Terms in prose. `[ridge](=ridge)` marks where one is explained; elsewhere it opens its entry."""

import re
from functools import cache

from lessons.kit.markup import Html, markdown, tag
from regcore.messages import templates

EXPLAINED = re.compile(r"\]\(=(\w+)\)")
NOT_PROSE = re.compile(r"(?s)(<(a|dfn|pre|code)\b.*?</\2>|<[^>]*>)")


@cache
def pattern(language: str) -> re.Pattern[str]:
    """A match's `lastgroup` is its term."""
    entries = templates("lessons.glossary", language)
    groups = []
    for key, forms in entries.items():
        if key.endswith(".forms"):
            # A Latin word must be whole. Symbols and Chinese stand next to anything.
            start, end = ("(?<![A-Za-z])", "(?![A-Za-z])") if forms.isascii() else ("", "")
            groups.append(f"{start}(?P<{key.removesuffix('.forms')}>{forms}){end}")
    return re.compile("|".join(groups), re.IGNORECASE)


def prose(text: str, language: str) -> Html:
    """Markdown in which each term's first use opens its entry, unless this text explains it."""
    done = set(EXPLAINED.findall(text))

    def opening(match: re.Match[str]) -> str:
        if (term := match.lastgroup or "") in done:
            return match[0]
        done.add(term)
        meaning = templates("lessons.glossary", language)[f"{term}.meaning"]
        return tag(
            "span", match[0], class_="rl-term", role="button", tabindex=0, data_meaning=meaning
        )

    pieces = NOT_PROSE.split(markdown(text))
    pieces[::3] = [pattern(language).sub(opening, words) for words in pieces[::3]]
    del pieces[2::3]  # the name of each skipped tag
    return Html("".join(pieces))
