"""Deciding which rows under the header are data. A row is left out only on evidence:
it is blank, repeats the header, is a line of text, adds up, or belongs to a further table.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

from regcore.data.tables import totals
from regcore.data.tables.cells import VALUE, Cells, Mask, Rows, among, lengths, matches
from regcore.data.tables.grid import Grid
from regcore.data.tables.header import Head, find_header, names_in
from regcore.data.tables.missing import MARKERS
from regcore.data.tables.notes import TableError, note
from regcore.messages import Message, listed

_REMARK = r"(?i)^(?:# |\*|©|copyright |(?:sources?|notes?|quelle|注|备注|(?:数据|资料)来源) ?[:：])"
PROBES = 6  # columns enough to tell a row of data from a row of words


def find_layout(
    grid: Grid, given: Sequence[int] | None, notes: list[Message]
) -> tuple[tuple[int, ...], list[str], Rows]:
    """The header's rows, a name for each column (empty if the file has none) and the data rows."""
    if not grid.filled.any():
        raise TableError(note("empty"))
    header = find_header(grid) if given is None else tuple(sorted(set(map(int, given))))
    at = np.array(header, int) - 1
    if header and (at[0] < 0 or at[-1] >= len(grid.filled) or not grid.filled[at].any()):
        raise TableError(note("no_such_row", rows=listed(header)))
    head = Head(grid, max(header, default=0))
    if header:
        first, names = header[-1], names_in(grid, at)
    else:
        first, names = head.at[top := head.first_wide()], [""] * head.widths[top : top + 8].max()
    if len(titles := np.setdiff1d(np.flatnonzero(grid.filled[:first]), at)):
        notes.append(note("titles", count=len(titles), text=grid.quote(titles[0])))
    if len(header) != 1:
        notes.append(note("joined" if header else "no_header", rows=listed(header)))
    columns = head.value_columns(head.first_data() or 0)
    if not len(rows := _data_rows(grid, at, first, columns, len(names), notes)):
        raise TableError(note("no_rows", text=grid.quote(max(first - 1, 0))))
    return header, _fitted(names, grid, rows, notes), rows


def _data_rows(
    grid: Grid, header: Rows, first: int, columns: Rows, width: int, notes: list[Message]
) -> Rows:
    number, blank, narrow = np.arange(len(grid.filled)), grid.filled == 0, grid.widths < width
    probes = columns[np.linspace(0, len(columns) - 1, min(len(columns), PROBES), dtype=int)]
    values, words = np.zeros((2, len(number)), np.intp)
    for j in probes:
        values += (value := matches(grid.columns[j], VALUE))
        words += ~value & ~among(grid.columns[j], MARKERS)
    repeated = (values == 0) & (grid.filled > 1)
    for column in grid.columns[:PROBES]:
        repeated &= among(column, column.take(header).to_pylist())

    # A line of text has no value and not the table's shape. Among names, a bare name is a record.
    label = _labels(grid)
    lone = (grid.filled == 1) & ((0 in columns) | _under(blank))
    text = (lone | (narrow & (values == 0))) & ~matches(label, VALUE) & ~among(label, MARKERS)
    text |= matches(label, _REMARK) & ((values == 0) | narrow)
    text &= width > 1 and len(columns) > 0

    # A further table has a header of its own after a title or a gap. A gap alone ends nothing.
    titled = _under(text[np.maximum.accumulate(np.where(blank, 0, number))])
    heading = (values == 0) & (2 * words > len(probes)) & (grid.filled > 1) & ~text & ~repeated
    begun = np.cumsum((number >= first) & (values > 0)) > 0
    opens = np.flatnonzero(begun & ((repeated & titled) | (heading & (titled | _under(blank)))))
    ends = (i for i in opens[:50] if repeated[i] or _is_header(grid, i, width, words + titled))
    body = (number >= first) & (number < next(ends, len(number))) & ~blank & ~text
    # So is a last block after a gap, if it is narrower and has words where the table has values.
    tail = number > number[body & ~narrow].max(initial=-1)
    if not (body & narrow & ~tail).any() and blank[tail][:1].any() and words[body & tail].any():
        body &= ~tail
    below = number > number[body].max(initial=first - 1)
    total = totals.find(grid, np.flatnonzero(body & ~repeated), probes, label, notes)

    keep = (number >= first) & ~below
    for key, skipped in [
        ("blank_rows", keep & blank),
        ("repeated_header", keep & repeated),
        ("totals", np.isin(number, total)),
        ("remarks", keep & text),
        ("below", below & ~blank),
    ]:
        if len(at := np.flatnonzero(skipped)):
            notes.append(note(key, count=len(at), rows=listed(at + 1), text=grid.quote(at[0])))
            keep &= ~skipped
    return np.flatnonzero(keep)


def _is_header(grid: Grid, i: int, width: int, signs: Rows) -> bool:
    """A record may say "pending" for a number; a header has another width or only new names."""
    cells = [(column, cell) for column in grid.columns if (cell := column[int(i)].as_py())]
    known = any(among(column[:i], [cell]).any() for column, cell in cells[1:PROBES])
    distinct = len({cell for _, cell in cells}) == len(cells)
    return bool(grid.widths[i] != width or (signs[i] > 1 and distinct and not known))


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


def _fitted(names: list[str], grid: Grid, rows: Rows, notes: list[Message]) -> list[str]:
    """The names, once every row is known to fit under them."""
    beyond = np.any([lengths(column)[rows] > 0 for column in grid.columns[len(names) :]], axis=0)
    widths = grid.widths[rows]
    if beyond.any():
        # R's write.table leaves the column of row names out of the header.
        if {*widths} == {len(names) + 1} and len(grid.columns[0].take(rows).unique()) == len(rows):
            notes.append(note("short_header"))
            return ["", *names]
        row = rows[np.argmax(beyond)]
        fields = {"cells": int(grid.widths[row]), "names": len(names), "text": grid.quote(row)}
        raise TableError(note("long_row", row=int(row) + 1, **fields))
    named = max((j + 1 for j, name in enumerate(names) if name), default=len(names))
    if len(short := rows[widths < named]):
        notes.append(note("short_rows", count=len(short), rows=listed(short + 1)))
    return names
