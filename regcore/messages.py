"""Words for people. A package keeps its own in en.toml and zh.toml, under the same keys.

A placeholder is {{name}} or {{name:.2f}}; single braces are left to LaTeX.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any, Literal, get_args

Language = Literal["en", "zh"]
LANGUAGES: tuple[str, ...] = get_args(Language)
PLACEHOLDER = re.compile(r"\{\{(\w+)(?::([^{}]*))?\}\}")


@cache
def templates(package: str, language: str) -> dict[str, str]:
    """A file's text by dotted key. The items of a list are numbered from 0."""
    file = files(package) / f"{language if language in LANGUAGES else 'en'}.toml"
    return _flattened(tomllib.loads(file.read_text(encoding="utf-8")))


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, entry in table.items():
        if isinstance(entry, list):
            entry = {str(i): item for i, item in enumerate(entry)}
        flat |= (
            _flattened(entry, f"{prefix}{key}.")
            if isinstance(entry, dict)
            else {prefix + key: entry}
        )
    return flat


@dataclass(frozen=True, repr=False)
class Message:
    """Plain text in any language. Its fields may quote a reader's file, so it is never markup."""

    package: str
    key: str
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def text(self, language: str = "en") -> str:
        template = templates(self.package, language)[self.key]
        return PLACEHOLDER.sub(lambda m: format(self.fields[m[1]], m[2] or ""), template)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{self.key}: {self}>"


class Refusal(ValueError):
    """Something cannot be done, and `note` tells the reader why."""

    def __init__(self, note: Message) -> None:
        super().__init__(note)
        self.note = note

    def __str__(self) -> str:
        return str(self.note)


def shortened(text: str, most: int = 60) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items, for a message."""
    first = [shortened(str(item)) for item in islice(items, most + 1)]
    return ", ".join(first[:most] + ["…"] * (len(first) > most))
