"""Building the frame: a name for each column, and the choices that columns make together."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from regcore.data.tables import dates, limits, missing, numbers
from regcore.data.tables.cells import joined
from regcore.data.tables.conversion import Column
from regcore.data.tables.grid import Grid
from regcore.data.tables.layout import Layout, find_layout
from regcore.data.tables.notes import Ambiguous, Note, TableError, listed, note, shortened
from regcore.data.tables.options import Options
from regcore.data.tables.table import Table

Choice = TypeVar("Choice")
_ID_NAME = re.compile(r"(?i:^(?:.*[ _.-])?(?:id|uuid)$)|[a-z]I[Dd]$|^(?:序号|编号)$|^Unnamed: 0")
_COUNTER_NAME = re.compile(r"(?i)(?:row|obs|index|idx|no|nr|case|record|#)[ _.]?(?:names?|n\w*)?")


def build_table(grid: Grid, options: Options) -> Table:
    layout = find_layout(grid, None if options.header is None else tuple(options.header))
    given = missing.announced(layout.titles) if options.missing is None else options.missing
    codes, notes = tuple(code.strip() for code in given), list(layout.notes)
    columns = _columns(grid, layout, codes, notes)
    limits.check_shape(len(layout.rows), len(columns))
    named = {column.name: column for column in columns}
    for name, kind in options.types.items():
        if name not in named:
            raise TableError(note("no_such_column", column=name, columns=listed(named, 20)))
        named[name].kind, named[name].chosen = kind, True

    found = {c.name: numbers.evidence(c.written()) for c in columns if c.kind == "number"}
    commas = any("," in cell for _, cell in found.values() if cell)
    # Where commas or spaces separate cells, 1.234 is what it seems.
    usual = "." if grid.reading.get("separator") in (",", " ") and not commas else None
    marks = _settled(found, options.decimal, usual, numbers.ambiguity)
    seen = {c.name: dates.evidence(c.given) for c in columns if c.kind == "date"}
    orders = _settled(seen, options.dayfirst, None, dates.ambiguity)

    values = {}
    for name, column in named.items():
        if column.kind == "number":
            values[name] = column.as_numbers(marks[name] or ".")
        elif column.kind == "date":
            values[name] = column.as_dates(bool(orders[name]))
        else:
            values[name] = column.as_text()
    frame = pd.DataFrame(values, copy=False)
    ids = tuple(column.name for column in columns if _is_id(column, frame[column.name]))
    doubts = {c.name: c.doubts for c in columns if c.doubts and c.name not in ids}
    if doubts and options.missing is None:
        raise missing.ambiguity(doubts, codes)

    notes += _merged([remark for column in columns for remark in column.notes])
    if ids:
        notes.append(note("ids", column=listed(ids)))
    reading = {"header": layout.header, **grid.reading, "missing": codes}
    return Table(frame, tuple(notes), id_columns=ids, reading=reading, rows=layout.rows + 1)


def _columns(grid: Grid, layout: Layout, codes: tuple[str, ...], notes: list[Note]) -> list[Column]:
    rows = layout.rows
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    headings = [" ".join(name.split()) for name in layout.names]
    if padded := [new for new, old in zip(headings, layout.names, strict=True) if new != old]:
        notes.append(note("tidied", column=listed(padded)))
    columns: list[Column] = []
    reserved, used, empty = set(headings), set(), []
    for j, (heading, cells) in enumerate(zip(headings, grid.columns, strict=False)):
        cells = cells.slice(rows[0], len(rows)) if unbroken else cells.take(rows)
        if not heading and not joined(cells):
            empty.append(j + 1)
            continue
        stored = grid.stored[j][rows] if grid.stored else np.zeros(len(rows), bool)
        column = Column(heading, heading, cells, rows, stored, not columns, codes)
        name = base = heading or _default_name(column, len(columns) + 1, any(headings))
        copy = 1
        while name in used or (name != heading and name in reserved):
            copy += 1
            name = f"{base} ({copy})"
        if heading and name != heading:
            notes.append(note("duplicate", old=shortened(heading), new=shortened(name)))
        elif not heading and any(headings):
            notes.append(note("unnamed", position=j + 1, new=name))
        column.name = name
        used.add(name)
        columns.append(column)
    if empty:
        notes.append(note("empty_columns", positions=listed(empty)))
    return columns


def _default_name(column: Column, position: int, has_header: bool) -> str:
    if column.kind == "date":
        return "date"
    distinct = column.leading and len(column.cells.unique()) == len(column.cells)
    return "row" if has_header and distinct else f"column {position}"


def _settled(
    found: dict[str, tuple[Choice | None, str | None]],
    asked: Choice | None,
    usual: Choice | None,
    ambiguity: Callable[[str, str], Ambiguous],
) -> dict[str, Choice | None]:
    """Each column's own proof, else the caller's choice, else what the other columns agree on."""
    proven = {choice for choice, _ in found.values() if choice is not None}
    if asked is None and len(proven) < 2:
        asked = next(iter(proven), usual)
    for name, (_, doubt) in found.items():
        if doubt and asked is None:
            raise ambiguity(shortened(name), doubt)
    return {name: asked if choice is None else choice for name, (choice, _) in found.items()}


def _is_id(column: Column, values: "pd.Series[Any]") -> bool:
    if values.dtype.kind == "M" or (values.dtype.kind == "f" and (np.floor(values) < values).any()):
        return False
    if _ID_NAME.search(column.heading) or (not column.heading and column.name.startswith("row")):
        return True
    if values.dtype.kind != "i":
        return False
    if _COUNTER_NAME.fullmatch(column.heading):
        return values.is_unique
    counts = (
        (column.leading or not column.heading) and len(values) >= 10 and values.iloc[0] in (0, 1)
    )
    return bool(counts and (np.diff(values) == 1).all())


def _merged(notes: list[Note]) -> list[Note]:
    """One note for all the columns of which the same is said."""
    names: dict[tuple[str, tuple[tuple[str, object], ...]], list[object]] = defaultdict(list)
    for remark in notes:
        rest = tuple(item for item in remark.fields.items() if item[0] != "column")
        names[remark.key, rest].append(remark.fields["column"])
    return [note(key, column=listed(group), **dict(rest)) for (key, rest), group in names.items()]
