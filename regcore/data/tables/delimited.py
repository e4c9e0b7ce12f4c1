"""From the bytes of a text file to a grid. The standard library's `csv` is the one parser."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet
import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]

from regcore.data.tables import limits
from regcore.data.tables.cells import VALUE, Cells, matches, trimmed
from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import Ambiguous, TableError, note
from regcore.messages import shortened

# Left free to choose, a detector takes Chinese files for Korean.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
SEPARATORS = "\t;,| "
SURE = 0.02  # numbers dilute the confidence; German taken for Chinese stays below this
HEAD_CHARACTERS, HEAD_ROWS = 400_000, 300
BATCH_CELLS = 50_000  # few enough to stay in the processor's cache
_MARKUP = r'(?i)\s*(?:\{\s*"|\[\s*[\[{]|<(?:!|\?xml|(?:html|head|body|meta|style|table|div)\b))'

csv.field_size_limit(max(csv.field_size_limit(), limits.MOST_BYTES))


def read_grid(data: bytes, encoding: str | None, separator: str | None) -> Grid:
    encoding = encoding or _encoding(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding)
        if "\0" in (head := text.read(HEAD_CHARACTERS).removeprefix("\ufeff")):
            raise UnicodeError
        if re.match(_MARKUP, head):
            raise TableError(note("markup"))
        separator = separator or _separator(head.split("\n")[:HEAD_ROWS])
        columns, widths = _columns(chain(io.StringIO(head + text.readline()), text), separator)
    except (UnicodeError, LookupError):
        raise TableError(note("wrong_encoding", encoding=encoding)) from None
    return Grid(columns, np.array(widths, np.intp), {"encoding": encoding, "separator": separator})


def _encoding(data: bytes) -> str:
    ranked = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=ENCODINGS, max_bytes=len(data) + 1
    )
    names = [codecs.lookup(guess["encoding"]).name for guess in ranked if guess["encoding"]]
    if not names:
        raise TableError(note("not_text"))
    if len(names) == 1 or ranked[0]["confidence"] > SURE:
        return names[0].replace("ascii", "utf-8")
    example = next((line for line in io.BytesIO(data) if not line.isascii()), data[:200])
    shown = {name: shortened(example.decode(name, "replace")) for name in names}
    choices = tuple((name, note("as_encoding", encoding=name, text=shown[name])) for name in names)
    raise Ambiguous(note("which_encoding"), "encoding", choices)


def _rows(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(lines: list[str]) -> str:
    """The separator that splits rows most evenly. Spaces also part words, so must free values."""
    even, valued, first, usual = {}, {}, {}, {}
    for mark in SEPARATORS:
        rows = [row for row in _rows(lines, mark, strict=False) if row] or [[""]]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        usual[mark], count = widths.most_common(1)[0] if widths else (1, 0)
        first[mark] = len(rows[0])
        enough = count > 1 or 3 * widths.total() >= len(rows)
        even[mark] = enough * (count + widths.total()) / (2 * len(rows))
        cells = pa.array([cell.strip() for row in rows[-20:] for cell in row[:50]])
        valued[mark] = matches(cells, VALUE).mean()
    # Decimal commas split rows evenly too, so commas need more evidence. A lone column of numbers
    # such as 1,5 or 1 234 has a name that does not split.
    lone = all(re.fullmatch(r"\s*(?:[-+]?[\d.]+(?:[, ]\d+)?%?)?\s*", line) for line in lines[1:])
    for mark, weight in [(",", 0.5), (" ", 1)]:
        even[mark] *= 0 if lone and first[mark] == 1 else weight
    best = max(SEPARATORS.strip(" "), key=even.__getitem__)
    if even[" "] > 2 / 3 and valued[" "] > (max(valued[best], 0.5) if even[best] else 0):
        best = " "
    limits.check_extent(0, usual[best])
    return best


def _columns(lines: Iterable[str], separator: str) -> tuple[list[Cells], list[int]]:
    """The file's columns, with short rows padded, and the number of cells in each row."""
    reader = _rows(lines, separator, strict=True)
    pieces: list[list[Cells]] = []
    widths: list[int] = []
    while True:
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, max(BATCH_CELLS // (len(pieces) or 500), 200)))
        except csv.Error:
            raise TableError(note("open_quote", row=len(widths) + len(rows) + 1)) from None
        if not rows:
            return [trimmed(pa.concat_arrays(piece)) for piece in pieces], widths
        sizes = np.fromiter(map(len, rows), np.intp)
        limits.check_extent(len(widths) + len(rows), max(len(pieces), sizes.max()))
        pieces += [[pa.repeat("", len(widths))] for _ in range(len(pieces), sizes.max())]
        widths += sizes.tolist()
        cells = pa.array([*rows, [""]], pa.list_(pa.string())).values
        j = np.arange(len(pieces))[:, None]
        order = np.where(j < sizes, np.cumsum(sizes) - sizes + j, len(cells) - 1)
        cells = cells.take(order.ravel())
        for k, piece in enumerate(pieces):
            piece.append(cells.slice(k * len(rows), len(rows)))
