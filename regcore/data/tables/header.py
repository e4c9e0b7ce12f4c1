"""Finding the header, and the names in it.

The data start at the first row that has values where the rows below it have theirs. The header
is the rows of words just above that, and whatever stands higher is a title.
"""

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]

from regcore.data.tables import dates
from regcore.data.tables.cells import VALUE, Mask, Rows, among, lengths, matches
from regcore.data.tables.grid import Grid
from regcore.data.tables.missing import MARKERS

HEAD_ROWS = 120
WINDOW = 8  # rows that show what the data look like


class Head:
    """The first rows after row `start` that are not blank, and what each of their cells holds."""

    def __init__(self, grid: Grid, start: int = 0) -> None:
        self.at = start + np.flatnonzero(grid.filled[start:])[:HEAD_ROWS]
        self.widths, self.filled = grid.widths[self.at], grid.filled[self.at]
        self.rows = grid.rows(self.at)
        cells = pa.array([cell for row in self.rows for cell in row], pa.string())
        shape = len(self.at), len(grid.columns)
        self.used = lengths(cells).reshape(shape) > 0
        self.values = matches(cells, VALUE).reshape(shape)
        self.words = ~among(cells, MARKERS).reshape(shape) & ~self.values
        self.dated = matches(cells, dates.ANY_FORM).reshape(shape)
        self.years = matches(cells, r"^(?:19|20)\d\d$").reshape(shape)
        self.comment = np.array([row[0].startswith(("# ", "sep=")) for row in self.rows], bool)

    def value_columns(self, i: int) -> Rows:
        below = slice(i, i + WINDOW)
        return np.flatnonzero(self.values[below].sum(axis=0) > self.words[below].sum(axis=0))

    def first_wide(self) -> int:
        return int(np.argmax((2 * self.filled > np.median(self.filled)) & ~self.comment))

    def first_data(self) -> int | None:
        for i in np.flatnonzero(self.values.any(axis=1) & ~self.comment).tolist():
            columns, soon = self.value_columns(i), slice(i + 1, i + WINDOW)
            if 2 * self.filled[i] <= np.median(self.filled[i : i + WINDOW]):
                continue
            # "Exported, 2024-01-03" looks like data, but a new row of names follows it closely.
            names = ~self.values[soon].any(axis=1) & self.words[soon][:, columns].all(axis=1)
            pair = (self.filled[i] == 2) & (self.filled[soon] > self.filled[:i].max(initial=1))
            # A word above the dates labels a vendor's row of codes.
            if self.words[i, 0] and (
                any(pair & names) or (0 in columns and any(self.dated[soon, 0]))
            ):
                continue
            if self.values[i, columns].sum() >= max(self.words[i, columns].sum(), 1):
                return i
        return None

    def are_names(self, i: int) -> bool:
        """Whether a row's values name its columns: unlike the rows below, periods or 0, 1, 2."""
        values, rest = self.values[i], slice(i + 1, i + WINDOW)
        cells = [cell for cell, value in zip(self.rows[i], values, strict=True) if value]
        counted = len(cells) > 2 and cells == list(map(str, range(len(cells))))
        periods = self.dated | (self.years & (len(cells) > 1))
        unlike = periods[i, values].all() and not periods[rest][:, values].all(axis=1).any()
        return bool(counted or unlike or self.words[i, self.value_columns(i)].any())

    def is_record(self, i: int, data: int) -> bool:
        """Whether a row of words shares a label with the data below it."""
        records = [self.rows[k] for k in range(data, len(self.at)) if self.values[k].any()]
        labels = np.flatnonzero(self.words[i])
        return any(row[j] == self.rows[i][j] for row in records for j in labels)


def find_header(grid: Grid) -> tuple[int, ...]:
    """The rows that hold the names, counted from 1."""
    head = Head(grid)
    data = head.first_data()
    if data is not None and head.are_names(data) and not _names_above(head, data, full=True):
        head.words[data] |= head.values[data]
        head.values[data] = False
        data = head.first_data()
    if data is None:  # nothing but words
        return (int(head.at[head.first_wide()]) + 1,)
    if not (above := _names_above(head, data)):
        return ()
    rows = [([i for i in above if not head.is_record(i, data)] or above)[-1]]
    while rows[0] - 1 in above and _continues(head, rows[0] - 1):
        rows.insert(0, rows[0] - 1)
    # Under a header of several rows, pandas gives the names of the index a row of their own.
    if len(rows) > 1 and rows[-1] + 2 == data and _is_index(head.used[data - 1]):
        rows.append(data - 1)
    return tuple(int(head.at[i]) + 1 for i in rows)


def _names_above(head: Head, data: int, full: bool = False) -> list[int]:
    """The rows above the data that name most columns; a title fills one cell or a few."""
    below = slice(data, data + WINDOW)
    usual, width = np.median(head.filled[below]), np.median(head.widths[below])
    named = head.words[:, head.value_columns(data)].sum(axis=1)
    named += [set("".join(row)) == {"-"} for row in head.rows]  # a rule under the names
    filled = head.filled + ~head.used[:, 0]  # an index needs no name
    wide = filled >= head.filled[data] if full else (2 * filled > usual) & (2 * head.widths > width)
    found = wide & ~head.comment & ((named > 0) | (~head.used[:, 0] & head.used[:, -1]))
    return np.flatnonzero(found[:data]).tolist()


def _continues(head: Head, i: int) -> bool:
    """Whether a row belongs to the header under it: it touches it and spans the same columns."""
    span = slice(np.argmax(head.used[i]), None)
    covers = (head.used[i, span] >= head.used[i + 1, span]).all() and head.filled[i] > 1
    return bool(covers and head.at[i] + 1 == head.at[i + 1] and np.diff(head.widths)[i] <= 0)


def _is_index(used: Mask) -> bool:
    return bool(used[0] and not used[-1] and used[: used.sum()].all())


def names_in(grid: Grid, at: Rows) -> list[str]:
    """Each column's name: its cells in the header rows, joined."""
    rows = [row[: grid.widths[at].max()] for row in grid.rows(at)]
    # Above the name of an index stand the names of the header's own rows.
    indexed = len(rows) > 2 and any(rows[-1]) and _is_index(np.array(rows[-1]) != "")
    parts = [p[-1:] if indexed and p[-1] else dict.fromkeys(p) for p in zip(*rows, strict=True)]
    return [" ".join(" ".join(p for p in name if p.strip("-")).split()) for name in parts]
