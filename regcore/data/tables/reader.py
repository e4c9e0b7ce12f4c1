"""`read_table`: from a path or bytes to a table."""

import traceback
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import Any

from regcore.data.tables import limits
from regcore.data.tables.notes import TableError, note
from regcore.data.tables.table import Table
from regcore.messages import listed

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

    Each keyword replaces a guess. `header` lists rows, counted from 1, and `missing` strings.
    `separator` is , ; | a tab or a space; `decimal` is "." or ","; `types` maps names to "number",
    "text" or "date". Two readings raise `Ambiguous`, and an unreadable file `TableError`.
    """
    # Imported here so that `import regcore.data` loads neither Arrow nor pandas.
    import pyarrow as pa  # type: ignore[import-untyped]

    from regcore.data.tables import columns, delimited, workbook

    for name, value, valid in [
        ("header", header, _all_are(header, Integral)),
        ("missing", missing, _all_are(missing, str)),
        ("separator", separator, separator in (None, *delimited.SEPARATORS)),
        ("decimal", decimal, decimal in (None, ".", ",")),
        ("dayfirst", dayfirst, dayfirst in (None, True, False)),
        ("types", types, set((types or {}).values()) <= {"number", "text", "date"}),
    ]:
        if not valid:
            raise ValueError(f"{name} cannot be {value!r}: see help(read_table)")

    def build(grid: Any) -> Table:
        return columns.build_table(grid, header, decimal, dayfirst, missing, types or {})

    try:
        if (data := _bytes(source)).startswith((workbook.XLSX, workbook.XLS)):
            return _from_workbook(workbook.Workbook(data), sheet, build)
        return build(delimited.read_grid(data, encoding, separator))
    except TableError as error:
        traceback.clear_frames(error.__traceback__)  # an error that is kept must not keep the cells
        raise
    finally:
        pa.default_memory_pool().release_unused()


def _all_are(items: Any, kind: type) -> bool:
    listing = isinstance(items, Collection) and not isinstance(items, str)
    return items is None or (listing and all(isinstance(item, kind) for item in items))


def _from_workbook(book: Any, sheet: str | None, build: Callable[[Any], Table]) -> Table:
    if sheet is not None and sheet not in book.sheets:
        raise TableError(note("no_such_sheet", sheet=sheet, sheets=listed(book.sheets, 20)))
    names = sorted(book.sheets, key=book.hidden.__contains__) if sheet is None else [sheet]
    tables = []
    for name in names:
        try:
            table = build(book.grid(name))
        except TableError as error:
            error.sheet, error.sheets = name, book.sheets
            if error.note.key not in _WRONG_SHEET or len(names) == 1:
                raise
            continue
        others = listed(other for other in book.sheets if other != name)
        said = (note("sheet", sheet=name, others=others),) if others else ()
        tables.append(replace(table, notes=said + table.notes, sheets=book.sheets, sheet=name))
        # A cover sheet or a page of notes has one column, one row or no numbers.
        if min(table.frame.shape) > 1 and any(t.kind in "if" for t in table.frame.dtypes):
            return tables[-1]
    return tables[0] if tables else _from_workbook(book, names[0], build)


def _bytes(source: str | PathLike[str] | bytes) -> bytes:
    if isinstance(source, str | PathLike):
        with open(source, "rb") as file:
            source = file.read(limits.MOST_BYTES + 1)
    limits.check("too_many_bytes", len(source), limits.MOST_BYTES, 2**20)
    if (data := bytes(source)).startswith(_PICTURES):
        raise TableError(note("picture"))
    return data
