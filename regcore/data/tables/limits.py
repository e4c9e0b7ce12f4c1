"""How large a table may be."""

from regcore.data.tables.notes import TableError, note

MOST_BYTES = 100 * 2**20
MOST_UNPACKED_BYTES = 300 * 2**20  # a workbook is a zip archive
MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 30_000_000
SMALL_SHEET = 1_000_000  # a larger one must fill a cell in 20, since empty cells cost as much
# Titles, a header, footnotes and an index come on top of the table itself.
SPARE_ROWS, SPARE_COLUMNS = 1_000, 10


def check(key: str, size: int, most: int, unit: int = 1) -> None:
    if size > most:
        raise TableError(note(key, limit=most // unit))


def check_shape(rows: int, columns: int) -> None:
    check("too_many_rows", rows, MOST_ROWS)
    check("too_many_columns", columns, MOST_COLUMNS)
    check("too_many_cells", rows * columns, MOST_CELLS)


def check_extent(rows: int, columns: int) -> None:
    """Refuse, before its cells are read, a file that reaches too far to hold a table that fits."""
    check_shape(max(rows - SPARE_ROWS, 0), min(columns, max(columns - SPARE_COLUMNS, MOST_COLUMNS)))


def check_sheet(name: str, rows: int, columns: int, filled: int) -> None:
    if (rows * columns > SMALL_SHEET or columns > MOST_COLUMNS) and rows * columns > 20 * filled:
        raise TableError(note("stray_cell", sheet=name, rows=rows, columns=columns))
    check_extent(rows, columns)
