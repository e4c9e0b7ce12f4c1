"""`read_table`: from a path or bytes to a table."""

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from regcore.data.tables import limits
from regcore.data.tables.notes import TableError, listed, note
from regcore.data.tables.options import Options
from regcore.data.tables.table import Table

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"%PDF-")
_WRONG_SHEET = ("empty", "no_rows", "no_such_row", "no_such_column")


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    header: Sequence[int] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Sequence[str] | None = None,
    types: Mapping[str, str] | None = None,
) -> Table:
    """Read a text or Excel file, given as a path or as its bytes.

    Each keyword replaces a guess. `header` lists the rows of names, counted from 1; `missing`
    lists codes that mean "missing"; `types` maps a column to "number", "text" or "date". A file
    with two readings raises `Ambiguous`, and any other that cannot be read `TableError`.
    """
    # Imported here so that `import regcore.data` loads neither Arrow nor pandas.
    import pyarrow as pa  # type: ignore[import-untyped]

    options = Options(header, encoding, separator, decimal, dayfirst, missing, types or {})
    try:
        return _read(_bytes(source), sheet, options)
    except TableError as error:
        traceback.clear_frames(error.__traceback__)  # an error that is kept must not keep the cells
        raise
    finally:
        pa.default_memory_pool().release_unused()


def _read(data: bytes, sheet: str | None, options: Options) -> Table:
    from regcore.data.tables import delimited, workbook
    from regcore.data.tables.columns import build_table

    if not data.startswith((workbook.XLSX, workbook.XLS)):
        return build_table(delimited.read_grid(data, options.encoding, options.separator), options)
    book = workbook.Workbook(data)
    if sheet is not None and sheet not in book.sheets:
        raise TableError(note("no_such_sheet", sheet=sheet, sheets=listed(book.sheets, 20)))
    names = sorted(book.sheets, key=book.hidden.__contains__) if sheet is None else [sheet]
    tables: list[Table] = []
    for name in names:
        try:
            table = build_table(book.grid(name), options)
        except TableError as error:
            error.sheet, error.sheets = name, book.sheets
            if error.note.key not in _WRONG_SHEET or len(names) == 1:
                raise
            continue
        if len(book.sheets) > 1:
            others = listed(other for other in book.sheets if other != name)
            table = replace(table, notes=(note("sheet", sheet=name, others=others), *table.notes))
        tables.append(replace(table, sheets=book.sheets, sheet=name))
        # A cover sheet or a page of notes has one column, one row or no numbers.
        if min(table.frame.shape) > 1 and any(t.kind in "if" for t in table.frame.dtypes):
            return tables[-1]
    if not names:
        raise TableError(note("empty"))
    return tables[0] if tables else _read(data, names[0], options)


def _bytes(source: str | PathLike[str] | bytes) -> bytes:
    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as file:
            source = file.read(limits.MOST_BYTES + 1)
    limits.check_bytes(len(source))
    data = bytes(source)
    if not data:
        raise TableError(note("empty"))
    if data.startswith(_PICTURES):
        raise TableError(note("picture"))
    return data
