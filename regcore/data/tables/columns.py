"""Building the frame: a name for each column, and the choices that columns make together."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]

from regcore.data.tables import dates, limits, missing, numbers
from regcore.data.tables.cells import Rows, joined
from regcore.data.tables.conversion import Column
from regcore.data.tables.grid import Grid
from regcore.data.tables.layout import find_layout
from regcore.data.tables.notes import Ambiguous, TableError, note
from regcore.data.tables.table import Table
from regcore.messages import Message, listed, shortened

_ID_NAME = re.compile(r"(?i:^(?:.*[ _.-])?(?:id|uuid)$)|[a-z]I[Dd]$|^(?:序号|编号)$|^Unnamed: 0")
_COUNTER_NAME = re.compile(r"(?i)(?:row|obs|index|idx|no|nr|case|record|#)[ _.]?(?:names?|n\w*)?")
_READINGS: dict[str, Any] = {
    "decimal": (numbers.parse, {".": "decimal_point", ",": "decimal_comma"}),
    "dayfirst": (dates.parse, {True: "day_first", False: "month_first"}),
}


def build_table(
    grid: Grid,
    header: Sequence[int] | None,
    decimal: str | None,
    dayfirst: bool | None,
    given: Sequence[str] | None,
    types: Mapping[str, str],
) -> Table:
    encoding = grid.reading.get("encoding", "utf")
    notes = [] if encoding.lower().startswith("utf") else [note("encoding", encoding=encoding)]
    header, names, rows = find_layout(grid, header, notes)
    codes = missing.announced(grid, rows[0]) if given is None else tuple(map(str.strip, given))
    columns = _columns(grid, names, rows, codes, notes)
    limits.check_shape(len(rows), len(columns))
    for name, kind in types.items():
        if name not in columns:
            raise TableError(note("no_such_column", column=name, columns=listed(columns, 20)))
        columns[name].kind, columns[name].chosen = kind, True

    found = {n: numbers.evidence(c.written()) for n, c in columns.items() if c.kind == "number"}
    commas = any("," in cell for _, cell in found.values() if cell)
    # Where commas or spaces separate cells, 1.234 is what it seems.
    usual = "." if grid.reading.get("separator") in (",", " ") and not commas else None
    seen = {n: dates.evidence(c.given) for n, c in columns.items() if c.kind == "date"}
    ways = _settled(found, "decimal", decimal, usual) | _settled(seen, "dayfirst", dayfirst, None)
    frame = pd.DataFrame({n: c.converted(ways.get(n)) for n, c in columns.items()}, copy=False)

    ids = tuple(name for name, column in columns.items() if _is_id(column, frame[name]))
    doubts = {n: c.doubts for n, c in columns.items() if c.doubts and n not in ids}
    if doubts and given is None:
        raise missing.ambiguity(doubts, codes)
    remarks = [remark for column in columns.values() for remark in column.notes]
    notes += _merged(remarks + [note("ids", column=name) for name in ids])
    reading = {"header": header, **grid.reading, "missing": codes}
    return Table(frame, tuple(notes), id_columns=ids, reading=reading, rows=rows + 1)


def _columns(
    grid: Grid, names: list[str], rows: Rows, codes: tuple[str, ...], notes: list[Message]
) -> dict[str, Column]:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    columns: dict[str, Column] = {}
    empty = []
    for j, (heading, cells) in enumerate(zip(names, grid.columns, strict=False)):
        cells = cells.slice(rows[0], len(rows)) if unbroken else cells.take(rows)
        if not heading and not joined(cells):
            empty.append(j + 1)
            continue
        stored = grid.stored[j][rows] if grid.stored else np.zeros(len(rows), bool)
        column = Column(heading, heading, cells, rows, stored, not columns, codes)
        base = heading or ("date" if column.kind == "date" else f"column {len(columns) + 1}")
        if not heading and base == "column 1" and any(names) and len(cells.unique()) == len(rows):
            base = "row"
        name, copy = base, 1
        while name in columns or (name != heading and name in names):
            name = f"{base} ({(copy := copy + 1)})"
        if name != heading and any(names):
            key = "duplicate" if heading else "unnamed"
            notes.append(note(key, position=j + 1, old=shortened(heading), new=shortened(name)))
        column.name, columns[name] = name, column
    if empty:
        notes.append(note("empty_columns", positions=listed(empty)))
    return columns


def _settled(found: dict[str, Any], option: str, asked: Any, usual: Any) -> dict[str, Any]:
    """Each column's own proof, else the caller's choice, else what the other columns agree on."""
    proven = {choice for choice, _ in found.values() if choice is not None}
    if asked is None and len(proven) < 2:
        asked = next(iter(proven), usual)
    for name, (_, cell) in found.items():
        if cell and asked is None:
            parse, ways = _READINGS[option]
            shown = {w: re.sub(r"T.*|\.0$", "", str(parse(pa.array([cell]), w)[0])) for w in ways}
            choices = tuple((way, note(ways[way], text=cell, value=shown[way])) for way in ways)
            raise Ambiguous(note(option, column=shortened(name), text=cell), option, choices)
    return {name: asked if choice is None else choice for name, (choice, _) in found.items()}


def _is_id(column: Column, values: "pd.Series[Any]") -> bool:
    if values.dtype.kind == "M" or (values.dtype.kind == "f" and (np.floor(values) < values).any()):
        return False
    if _ID_NAME.search(column.heading) or (not column.heading and column.name.startswith("row")):
        return True
    if values.dtype.kind != "i" or _COUNTER_NAME.fullmatch(column.heading):
        return values.dtype.kind == "i" and values.is_unique
    placed = (column.leading or not column.heading) and len(values) >= 10
    return bool(placed and values.iloc[0] in (0, 1) and (np.diff(values) == 1).all())


def _merged(notes: list[Message]) -> list[Message]:
    """One note for all the columns of which the same is said. One example of numbers will do."""
    groups: dict[str, list[Message]] = {}
    for said in notes:
        same = said.key if said.key == "numbers" else f"{said.key}{ {**said.fields, 'column': ''} }"
        groups.setdefault(same, []).append(said)
    named = [(group[0], listed(n.fields["column"] for n in group)) for group in groups.values()]
    return [note(first.key, **{**first.fields, "column": names}) for first, names in named]
