"""`read_table`: from a path or bytes to a table."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from regcore.data.tables import limits
from regcore.data.tables.notes import Ambiguous, TableError, listed, note
from regcore.data.tables.table import Table

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"%PDF-")


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
) -> Table:
    """Read a CSV, TSV or Excel file, given as a path or as its bytes.

    `sheet` defaults to the first that holds a table. `decimal` ("." or ",") and `dayfirst` settle
    the columns that read two ways; without them such a column raises `Ambiguous`. Any other file
    that cannot be read raises `TableError`.
    """
    # Imported here so that `import regcore.data` loads no pandas.
    from regcore.data.tables import delimited, workbook
    from regcore.data.tables.columns import build_table
    from regcore.data.tables.layout import find_layout

    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    data = _bytes(source)
    if not workbook.is_workbook(data):
        grid = delimited.read_grid(data)
        return build_table(grid, find_layout(grid), decimal, dayfirst)

    book = workbook.Workbook(data)
    if sheet is not None and sheet not in book.sheets:
        raise TableError(note("no_such_sheet", sheet=sheet, sheets=listed(book.sheets, 20)))
    tables, errors = [], []
    for name in sorted(book.sheets, key=book.hidden.__contains__) if sheet is None else [sheet]:
        try:
            grid = book.grid(name)
            table = build_table(grid, find_layout(grid), decimal, dayfirst)
        except TableError as error:
            error.sheet, error.sheets = name, book.sheets
            if isinstance(error, Ambiguous) or error.note.key not in ("empty", "no_rows"):
                raise
            errors.append(error)
            continue
        if len(book.sheets) > 1:
            others = listed(other for other in book.sheets if other != name)
            table = replace(table, notes=(note("sheet", sheet=name, others=others), *table.notes))
        tables.append(replace(table, sheets=book.sheets, sheet=name))
        if _holds_data(table):
            return tables[-1]
    if tables:
        return tables[0]
    raise errors[0] if errors else TableError(note("empty"))


def _holds_data(table: Table) -> bool:
    """A cover sheet or a page of notes has one column, one row or no numbers."""
    return min(table.frame.shape) > 1 and not table.frame.select_dtypes("number").empty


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
