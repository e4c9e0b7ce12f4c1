"""Finding where the table starts, from the first rows of a grid."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regcore.data.tables.cells import MISSING_AMONG_VALUES, Mask, Rows, is_value
from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import TableError, note

HEAD_ROWS = 120
WINDOW = 8  # rows that show what the data look like
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|%|-+|(?!n/a|N/A|#).{1,6}/.{1,6}|°.|[kmc]?[gm]|[$€£¥元]|USD|EUR|units?|years"
)


@dataclass(frozen=True, eq=False)
class Start:
    header: int | None
    first: int
    """The first row that may hold data."""
    value_columns: Rows
    """Columns of numbers or dates."""
    units: int | None = None


def find_start(grid: Grid) -> Start:
    """Find the first rows that look like data; the header is the row of words above them."""
    at = np.flatnonzero(grid.filled)[:HEAD_ROWS]
    if not len(at):
        raise TableError(note("empty"))
    rows = grid.rows(at)
    filled = grid.filled[at]
    values = np.array([[bool(is_value(cell)) for cell in row] for row in rows])
    words = np.array([[cell not in MISSING_AMONG_VALUES for cell in row] for row in rows]) & ~values
    comment = np.array([row[0].startswith("# ") or row[0].startswith("sep=") for row in rows])

    found = _first_data_row(values, words, filled, comment, np.diff(at, prepend=-1) > 1)
    if found is None:  # nothing but words
        top = int(at[np.argmax(2 * filled > np.median(filled))])
        return Start(top, top + 1, np.array([], np.intp))
    data, columns = found

    # A header names most of the columns; a title fills one cell or a few.
    usual = np.median(filled[data : data + WINDOW])
    named = words[:, columns].sum(axis=1)
    width = np.median(grid.widths[at[data : data + WINDOW]])
    indexed = np.array([not row[0] and row[-1] != "" for row in rows])
    wide = ((2 * filled > usual) | (indexed & (usual == 2))) & (2 * grid.widths[at] > width)
    above = [i for i in range(data) if wide[i] and not comment[i] and (named[i] or indexed[i])]
    numbered = _numbered_header(rows[data]) and not (above and filled[above[-1]] >= filled[data])
    part_words = named[data] or (indexed[data] and not indexed[data + 1 :].any())
    if numbered or (part_words and not above):
        above = [data]
    if not above:
        top = min([data, *np.flatnonzero(wide & ~comment)[:1]])
        return Start(None, int(at[top]), columns)

    # Of the rows just above the data, one that is sparse, half numeric or shares their labels
    # is itself data.
    near = [i for i in above if at[above[-1]] - at[i] == above[-1] - i]
    labels = {
        (j, rows[i][j])
        for i, j in np.argwhere(words[data:]) + np.array([data, 0])
        if values[i].any()
    }
    near = [i for i in near if labels.isdisjoint(enumerate(rows[i]))] or near
    best = max(near, key=lambda i: (named[i] + (indexed[i] and 0 in columns), i))
    if best - 1 in near and _are_units(rows[best]) and filled[best - 1] >= filled[best]:
        best -= 1
    if best + 1 < data and _are_units(rows[best + 1]):
        return Start(int(at[best]), int(at[best + 1]) + 1, columns, int(at[best + 1]))
    return Start(int(at[best]), int(at[best]) + 1, columns)


def _first_data_row(
    values: Mask, words: Mask, filled: Rows, comment: Mask, after_gap: Mask
) -> tuple[int, Rows] | None:
    """The first row that has values where the rows below have theirs, and those columns."""
    for i in np.flatnonzero(values.any(axis=1) & ~comment):
        below = slice(i, i + WINDOW)
        columns = np.flatnonzero(values[below].sum(axis=0) > words[below].sum(axis=0))
        if not values[i, columns].any() or 2 * filled[i] <= np.median(filled[below]):
            continue
        # "Exported, 2024-01-03" looks like data, but the real header follows it closely.
        if words[i, 0] and filled[i] == 2:
            soon = slice(i + 1, i + WINDOW)
            named = words[soon].sum(axis=1)
            fresh = after_gap[soon] | (named > filled[:i].max(initial=0))
            headers = ~values[soon].any(axis=1) & words[soon][:, columns].all(axis=1)
            if (headers & fresh & (named > 1)).any():
                continue
        if values[i, columns].sum() >= words[i, columns].sum():
            return int(i), columns
    return None


def _numbered_header(row: list[str]) -> bool:
    """Whether the row names its columns by years, or 0, 1, 2, … as pandas does."""
    numbers = [int(cell) for cell in row if re.fullmatch("[0-9]{1,4}", cell)]
    if len(numbers) < 2 or len(numbers) != sum(bool(is_value(cell)) for cell in row):
        return False
    years = numbers[0] >= 1900 and numbers[-1] <= 2100 and all(a < b for a, b in pairwise(numbers))
    return years or (len(numbers) > 2 and numbers == list(range(len(numbers))))


def _are_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells)
    return units > 0 and 2 * units >= len(cells) and not any(map(is_value, cells))
