"""What the reader has to say: notes on a table it read, errors on one it could not."""

import tomllib
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import islice


@cache
def _messages(language: str) -> dict[str, str]:
    file = files("regcore.data.tables") / f"{language}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@dataclass(frozen=True)
class Note:
    """One message in plain text. Its fields may quote the file, so never render it as markup."""

    key: str
    fields: Mapping[str, object] = field(default_factory=dict, hash=False)

    def text(self, language: str = "en") -> str:
        return (_messages(language) or _messages("en"))[self.key].format_map(self.fields)

    def __str__(self) -> str:
        return self.text()


class TableError(ValueError):
    """The file cannot be read; `note` names the cause or the limit."""

    # Set if the fault lies in one sheet of a workbook, so that another can be tried.
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


class Ambiguous(TableError):
    """The file has two readings. Read it again with `option` set to one of the `choices`."""

    def __init__(self, note: Note, option: str, choices: tuple[tuple[Hashable, Note], ...]) -> None:
        super().__init__(note)
        self.args = (note, option, choices)
        self.option, self.choices = option, choices

    def __str__(self) -> str:
        return str(self.note)


def note(key: str, **fields: object) -> Note:
    return Note(key, fields)


def shortened(text: str, most: int = 60) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items, for a message."""
    first = [shortened(str(item)) for item in islice(items, most + 1)]
    return ", ".join(first[:most] + ["…"] * (len(first) > most))
