"""Deciding which rows under the header are data. A row is left out only on evidence:

it is blank, repeats the header, is a line of text, adds up, or belongs to a further table.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

from regcore.data.tables import totals
from regcore.data.tables.cells import MARKERS, VALUE, Cells, Mask, Rows, among, lengths, matches
from regcore.data.tables.grid import Grid
from regcore.data.tables.header import Head, find_header, names_in
from regcore.data.tables.notes import Note, TableError, listed, note

_REMARK = r"(?i)^(?:# |\*|©|copyright |(?:sources?|notes?|quelle|注|备注|(?:数据|资料)来源) ?[:：])"
PROBES = 6  # columns enough to tell a row of data from a row of words


@dataclass(frozen=True, eq=False)
class Layout:
    header: tuple[int, ...]
    names: list[str]
    """One for each column of the table, empty where the file gives none."""
    rows: Rows
    titles: list[str]
    notes: list[Note]


def find_layout(grid: Grid, header: tuple[int, ...] | None) -> Layout:
    notes = list(grid.notes)
    if not grid.filled.any():
        raise TableError(note("empty"))
    if header is None and not (header := find_header(grid)):
        notes.append(note("no_header"))
    if header and (header[-1] > len(grid.filled) or not grid.filled[np.array(header) - 1].any()):
        raise TableError(note("no_such_row", rows=listed(header)))
    if header:
        first, names = header[-1], names_in(grid, header)
        head = Head(grid, first)
    else:
        head = Head(grid)
        top = int(np.argmax((2 * head.filled > np.median(head.filled)) & ~head.comment))
        first, names = head.at[top], [""] * head.widths[top : top + 8].max()
    titles = np.setdiff1d(np.flatnonzero(grid.filled[:first]), np.array(header, int) - 1)
    if len(titles):
        notes.append(note("titles", count=len(titles), text=grid.quote(titles[0])))
    if len(header) > 1:
        notes.append(note("joined", rows=listed(header)))
    columns = head.value_columns(head.first_data() or 0)
    rows = _data_rows(grid, first, columns, names, grid.rows(np.array(header, int) - 1), notes)
    if not len(rows):
        raise TableError(note("no_rows", text=grid.quote(header[0] - 1 if header else first)))
    names = _fitted(names, grid, rows, notes)
    return Layout(header, names, rows, list(map(" ".join, grid.rows(titles[:200]))), notes)


def _data_rows(
    grid: Grid,
    first: int,
    columns: Rows,
    names: list[str],
    header: list[list[str]],
    notes: list[Note],
) -> Rows:
    number = np.arange(len(grid.filled))
    blank, narrow = grid.filled == 0, grid.widths < len(names)
    probes = columns[np.linspace(0, len(columns) - 1, min(len(columns), PROBES), dtype=int)]
    values, words = np.zeros((2, len(number)), np.intp)
    for j in probes:
        values += (value := matches(grid.columns[j], VALUE))
        words += ~value & ~among(grid.columns[j], MARKERS)
    repeated = (values == 0) & (grid.filled > 1)
    for j, column in enumerate(grid.columns[:PROBES]):
        repeated &= among(column, frozenset(row[j] for row in header))

    # A line of text has no value and not the table's shape. Among names, a bare name is a record.
    label = _labels(grid)
    worded = ~matches(label, VALUE) & ~among(label, MARKERS) & (len(names) > 1)
    lone = worded & (grid.filled == 1) & (len(columns) > 0)
    text = (lone & ((0 in columns) | _under(blank))) | (
        worded & narrow & (values == 0) & bool(len(columns))
    )
    text |= matches(label, _REMARK) & ((values == 0) | narrow) & (len(names) > 1)
    text |= matches(label, "^[-=]{3,}$") & (values == 0) & (number == first)

    # A further table has a header of its own after a title or a gap. A gap alone ends nothing.
    titled = _under(text[np.maximum.accumulate(np.where(blank, 0, number))])
    heading = (values == 0) & (2 * words > len(probes)) & (grid.filled > 1) & ~text & ~repeated
    begun = np.cumsum((number >= first) & (values > 0)) > 0
    opens = np.flatnonzero(begun & ((repeated & titled) | (heading & (titled | _under(blank)))))
    end = next(
        (
            i
            for i in opens[:50]
            if repeated[i] or _is_header(grid, i, len(names), words[i] + titled[i])
        ),
        len(number),
    )
    keep = (number >= first) & (number < end)
    # So has a last block in which, unlike the table, every row is too narrow.
    body = keep & ~blank & ~text
    last = number[body & ~narrow].max(initial=-1)
    if last >= 0 and not (body & narrow)[:last].any() and blank[last + 1 : last + 2].any():
        body[last + 1 :] = False
    below = number > number[body].max(initial=first - 1)
    total, doubtful = totals.find(grid, np.flatnonzero(body & ~repeated), probes, label)

    keep &= ~below
    for key, skipped in [
        ("blank_rows", keep & blank),
        ("repeated_header", keep & repeated),
        ("totals", np.isin(number, total)),
        ("remarks", keep & text),
        ("below", below & ~blank),
        ("possible_totals", np.isin(number, doubtful)),
    ]:
        if len(at := np.flatnonzero(skipped)):
            notes.append(note(key, count=len(at), rows=listed(at + 1), text=grid.quote(at[0])))
            keep &= ~skipped | (key == "possible_totals")
    return np.flatnonzero(keep)


def _is_header(grid: Grid, i: int, width: int, signs: int) -> bool:
    """A record may say "pending" for a number; a header has another width or only new names."""
    cells = [(column, cell) for column in grid.columns if (cell := column[int(i)].as_py())]
    known = any(among(column[:i], frozenset([cell])).any() for column, cell in cells[1:PROBES])
    distinct = len({cell for _, cell in cells}) == len(cells)
    return bool(grid.widths[i] != width or (signs > 1 and distinct and not known))


def _labels(grid: Grid) -> Cells:
    """The first cell of each row that is not empty."""
    label = grid.columns[0]
    for column in grid.columns[1:]:
        if not (wanted := (lengths(label) == 0) & (grid.filled > 0)).any():
            break
        label = pc.if_else(pa.array(wanted), column, label)
    return label


def _under(rows: Mask) -> Mask:
    """Whether the row above is one of these."""
    return np.concatenate([[False], rows[:-1]])


def _fitted(names: list[str], grid: Grid, rows: Rows, notes: list[Note]) -> list[str]:
    """The names, once every row is known to fit under them."""
    beyond = np.zeros(len(rows), bool)
    for column in grid.columns[len(names) :]:
        beyond |= lengths(column)[rows] > 0
    widths = grid.widths[rows]
    if beyond.any():
        # R's write.table leaves the column of row names out of the header.
        row_names = grid.columns[0].take(rows)
        if (widths == len(names) + 1).all() and len(row_names.unique()) == len(rows):
            notes.append(note("short_header"))
            return ["", *names]
        row = rows[np.argmax(beyond)]
        fields = {"cells": int(grid.widths[row]), "names": len(names), "text": grid.quote(row)}
        raise TableError(note("long_row", row=int(row) + 1, **fields))
    named = max((j + 1 for j, name in enumerate(names) if name), default=len(names))
    if len(short := rows[widths < named]):
        notes.append(note("short_rows", count=len(short), rows=listed(short + 1)))
    return names
