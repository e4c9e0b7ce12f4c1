"""How large a table may be."""

from regcore.data.tables.notes import TableError, note

MOST_BYTES = 100 * 2**20
MOST_UNPACKED_BYTES = 300 * 2**20  # a workbook is a zip archive
MOST_ROWS = 1_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 30_000_000
# Empty cells cost as much as full ones, so a sheet that is not small must fill one cell in 20.
SMALL_SHEET, SPARSEST = 1_000_000, 20

# Titles, a header, footnotes and an index come on top of the table itself.
SPARE_ROWS = 1_000
SPARE_COLUMNS = 10


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TableError(note("too_many_bytes", limit=MOST_BYTES // 2**20))


def check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise TableError(note("too_large_unpacked", limit=MOST_UNPACKED_BYTES // 2**20))


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise TableError(note("too_many_rows", limit=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise TableError(note("too_many_columns", limit=MOST_COLUMNS))
    if rows * columns > MOST_CELLS:
        raise TableError(note("too_many_cells", limit=MOST_CELLS))


def check_extent(rows: int, columns: int) -> None:
    """Refuse, before its cells are read, a file that reaches too far to hold a table that fits."""
    check_shape(max(rows - SPARE_ROWS, 0), min(columns, max(columns - SPARE_COLUMNS, MOST_COLUMNS)))
