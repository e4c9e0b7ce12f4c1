"""From the bytes of a CSV or TSV file to a grid."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

import chardet
import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.csv  # type: ignore[import-untyped]

from regcore.data.tables import limits
from regcore.data.tables.cells import Cells, is_value, joined, matches, trimmed
from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import TableError, note

# Left free to choose, a detector takes Chinese files for Korean.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"  # for a file of one column
HEAD_CHARACTERS = 400_000
HEAD_ROWS = 300


def read_grid(data: bytes) -> Grid:
    text, encoding = _decoded(data)
    text = text.rstrip("\x1a\r\n") + "\n"  # \x1a ended a file under DOS
    if text.isspace():
        raise TableError(note("empty"))
    try:
        separator, width = _separator(text[:HEAD_CHARACTERS])
        limits.check_extent(0, width)
        body = text.encode()
        del text
        lines = max(body.count(b"\n"), body.count(b"\r") if b"\r" in body else 0)
        limits.check_extent(lines, width)
        grid = _parsed(body, separator, width)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise TableError(note("unsplittable")) from error
    if b'"' in body:
        _check_quotes(grid, separator, width)
    # Only Unicode identifies itself, so say which of the older encodings was assumed.
    guessed = not encoding.lower().startswith(("utf", "ascii")) and not data.isascii()
    notes = (note("encoding", encoding=encoding),) if guessed else ()
    return Grid([trimmed(column) for column in grid.columns], grid.widths, separator, notes=notes)


def _decoded(data: bytes) -> tuple[str, str]:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    try:
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text, encoding
    except UnicodeError:
        pass
    raise TableError(note("not_text"))


def _separator(head: str) -> tuple[str, int]:
    """The separator that splits the first rows most evenly, and the usual number of cells."""
    lines = [line for line in head.splitlines() if line.strip()][:HEAD_ROWS]
    best, best_score = (NO_SEPARATOR, 1), 0.0
    for separator in SEPARATORS:
        if separator not in head:
            continue
        try:
            reader = csv.reader(io.StringIO(head, newline=""), delimiter=separator)
            rows = list(islice(filter(None, reader), HEAD_ROWS))
        except csv.Error:  # a wide row, split at the wrong character, is one huge cell
            continue
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            continue
        width, count = widths.most_common(1)[0]
        score = (count + widths.total()) / (2 * len(rows))
        if separator == ",":
            score /= 2  # decimal commas split rows evenly too, so others need less evidence
        if score > best_score and (count > 1 or 3 * widths.total() >= len(rows)):
            best, best_score = (separator, width), score
    if best[0] == "," and len(lines) > 1 and "," not in lines[0]:
        one_number = r"\s*[-+]?[\d.]+(,\d+)?%?\s*"
        if all(re.fullmatch(one_number, line) for line in lines[1:]):
            return NO_SEPARATOR, 1
    if best[1] == 1:
        spaced = sum(bool(re.search(r"\d\.\d+ +[-.\d]", line)) for line in lines)
        if 2 * spaced > len(lines):
            raise TableError(note("spaces"))
    return best


def _parsed(body: bytes, separator: str, width: int) -> Grid:
    """Arrow reads the rows of the usual width; the others are split here and put back in place."""
    odd: dict[int, str] = {}
    odd_widths: list[int] = []

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text
        odd_widths.append(row.actual_columns)
        return "skip"

    names = [str(j) for j in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(body),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**22),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=b'"' in body,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
    )
    height = len(table) + len(odd)
    widths = np.full(height, width)
    if not odd:
        return Grid([column.combine_chunks() for column in table.columns], widths)

    widths[list(odd)] = odd_widths
    limits.check_extent(height, widths.max())
    rows = [next(csv.reader([text], delimiter=separator), []) for text in odd.values()]
    order = np.argsort(np.argsort(widths != width, kind="stable"))
    columns = []
    for j in range(widths.max()):
        usual = table.column(j).chunks if j < width else [pa.repeat("", len(table))]
        others = pa.array([row[j] if j < len(row) else "" for row in rows], pa.string())
        columns.append(pa.concat_arrays([*usual, others]).take(order))
    return Grid(columns, widths)


def _check_quotes(grid: Grid, separator: str, width: int) -> None:
    """A quotation mark that is never closed swallows the rows after it into one cell."""
    for column in grid.columns:
        if b"\n" in (text := joined(column)) or b"\r" in text:
            for row in np.flatnonzero(matches(column, r"[\r\n]"))[:HEAD_ROWS]:
                if _holds_a_row(column[int(row)], separator, width):
                    raise TableError(note("open_quote", row=int(row) + 1))


def _holds_a_row(cell: Cells, separator: str, width: int) -> bool:
    rows = [line.split(separator) for line in cell.as_py().splitlines()[1:20]]
    return any(len(row) == width and any(is_value(c.strip()) for c in row) for row in rows)
