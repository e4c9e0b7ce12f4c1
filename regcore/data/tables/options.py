"""The caller's corrections to the reader's guesses. None leaves a guess to the reader."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from regcore.data.tables.notes import TableError, note

SEPARATORS = (",", ";", "\t", "|", " ")
TYPES = ("number", "text", "date")


@dataclass
class Options:
    header: Sequence[int] | None
    encoding: str | None
    separator: str | None
    decimal: str | None
    dayfirst: bool | None
    missing: Sequence[str] | None
    types: Mapping[str, str]

    def __post_init__(self) -> None:
        _check("separator", self.separator, (None, *SEPARATORS))
        _check("decimal", self.decimal, (None, ".", ","))
        _check("dayfirst", self.dayfirst, (None, True, False))
        for kind in self.types.values():
            _check("types", kind, TYPES)
        codes = self.missing or ()
        if isinstance(codes, str) or not all(isinstance(code, str) for code in codes):
            raise ValueError(f"missing must be a sequence of strings, not {codes!r}")
        try:
            rows = None if self.header is None else sorted(set(map(operator.index, self.header)))
        except TypeError:
            raise ValueError(f"header must be a sequence of rows, not {self.header!r}") from None
        if rows and rows[0] < 1:
            raise TableError(note("no_such_row", rows=rows[0]))
        self.header = rows
        try:
            "a".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, ValueError):
            raise TableError(note("no_such_encoding", encoding=self.encoding)) from None


def _check(name: str, value: object, allowed: tuple[object, ...]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {allowed}, not {value!r}")
