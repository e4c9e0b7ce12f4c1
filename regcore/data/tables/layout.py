"""Deciding which rows of a grid are data, and accounting for every row that is not."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

from regcore.data.tables.cells import (
    MISSING_AMONG_VALUES,
    VALUE,
    Cells,
    Mask,
    Rows,
    among,
    lengths,
    mask,
    matches,
)
from regcore.data.tables.grid import Grid
from regcore.data.tables.header import Start, find_start
from regcore.data.tables.notes import Note, TableError, listed, note

_TOTAL = (
    r"(?i)^(?:(?:grand |sub-? ?)?totals?(?: general| général)?|sum|summe|gesamt(?:ergebnis|summe)?"
    r"|insgesamt|mean|average|总计|合计|小计|总和|平均值?)\s*(?:\(.*\))?[:：]?$"
)
_REMARK = r"(?i)^(?:# |\*|©|copyright |(?:sources?|notes?|quelle|注|备注|(?:数据|资料)来源) ?[:：])"
PROBES = 6  # columns enough to tell a row of data from a row of words


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    """One for each column of the table, empty where the file gives none."""
    rows: Rows
    preamble: str
    notes: list[Note]


def find_layout(grid: Grid) -> Layout:
    start = find_start(grid)
    notes = list(grid.notes)
    top = start.first if start.header is None else start.header
    titles = np.flatnonzero(grid.filled[:top])
    if len(titles):
        notes.append(note("titles", count=len(titles), text=grid.quote(titles[0])))
    if start.header is None:
        names = [""] * grid.widths[top]
        notes.append(note("no_header", row=top + 1))
    else:
        names = grid.rows(np.array([top]))[0][: grid.widths[top]]
    if start.units is not None:
        notes.append(note("units", row=start.units + 1, text=grid.quote(start.units)))

    rows = _data_rows(grid, start, names, notes)
    if not len(rows):
        raise TableError(note("no_rows", text=grid.quote(top)))
    names = _fitted(names, grid, rows, notes)
    return Layout(names, rows, " ".join(map(" ".join, grid.rows(titles))), notes)


def _data_rows(grid: Grid, start: Start, names: list[str], notes: list[Note]) -> Rows:
    inside = np.arange(len(grid.filled)) >= start.first
    blank = grid.filled == 0
    values, words, repeated = _probe(grid, start.value_columns, names)
    label = _labels(grid)
    worded_label = ~matches(label, VALUE) & ~among(label, MISSING_AMONG_VALUES)
    narrow = grid.widths < len(names)

    lone = (grid.filled == 1) & (sum(map(bool, names)) > 1 or len(names) == 2) & worded_label
    remark = matches(label, _REMARK) & ((values == 0) | narrow)
    prose = lone | remark | (narrow & (values == 0) & worded_label & (len(start.value_columns) > 0))
    heading = (values == 0) & (words > 0) & (grid.filled > 1) & ~remark
    total = matches(label, _TOTAL)

    # After a gap, a new header starts another table; so does the same header under a new title.
    # A gap alone ends nothing.
    nearest = np.maximum.accumulate(np.where(blank, 0, np.arange(len(blank))))
    opens = np.where(repeated, _shifted(prose[nearest]), heading & _shifted(blank | prose))
    another = inside & opens & (np.cumsum(inside & (values > 0)) > 0)
    end = int(np.argmax(another)) if another.any() else len(inside)
    footer = blank | prose | total | (heading & (2 * words > min(len(start.value_columns), PROBES)))
    body = np.flatnonzero((inside & ~footer)[:end])
    last = int(body[-1]) if len(body) else start.first - 1
    # Nor is a last block data if all its rows are too narrow.
    gaps = np.flatnonzero((inside & blank)[: last + 1])
    if len(gaps) and len(body) and body[0] < gaps[-1] and narrow[gaps[-1] + 1 : last + 1].all():
        before = body[body < gaps[-1]]
        last = last if narrow[before].any() else int(before[-1])

    after = np.arange(len(inside)) > last
    if 0 not in start.value_columns:  # among names, a bare name or "Total" may well be data
        prose &= narrow | remark
        total &= after | matches(label, "(?i)^sub|小计")
    total[end:] = False
    keep = inside & ~after
    for key, skipped in [
        ("blank_rows", keep & blank),
        ("repeated_header", keep & repeated),
        ("totals", inside & total),
        ("remarks", keep & prose & ~total),
        ("below", inside & after & ~blank & ~total),
    ]:
        if len(at := np.flatnonzero(skipped)):
            notes.append(note(key, count=len(at), rows=listed(at + 1), text=grid.quote(at[0])))
            keep &= ~skipped
    return np.flatnonzero(keep)


def _probe(grid: Grid, columns: Rows, names: list[str]) -> tuple[Rows, Rows, Mask]:
    """For each row: values and words where values belong, and whether it repeats the header."""
    values, words = np.zeros((2, len(grid.filled)), np.intp)
    for j in columns[
        np.unique(np.linspace(0, len(columns) - 1, min(len(columns), PROBES), dtype=int))
    ]:
        value = matches(grid.columns[j], VALUE)
        values += value
        words += ~value & ~among(grid.columns[j], MISSING_AMONG_VALUES)
    repeated = np.full(len(values), sum(map(bool, names)) > 1)
    for column, name in zip(grid.columns[:PROBES], names, strict=False):
        repeated &= mask(pc.equal(column, name))
    return values, words, repeated & (values == 0)


def _labels(grid: Grid) -> Cells:
    """The first cell of each row that is not empty."""
    label = grid.columns[0]
    for column in grid.columns[1:]:
        wanted = (lengths(label) == 0) & (grid.filled > 0)
        if not wanted.any():
            break
        label = pc.if_else(pa.array(wanted), column, label)
    return label


def _shifted(rows: Mask) -> Mask:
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
