"""From the bytes of an Excel workbook to a grid for each sheet."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from regcore.data.tables import limits
from regcore.data.tables.cells import trimmed
from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import TableError, note

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The address in a cell's opening tag, unless the tag closes itself: such a cell is only formatted.
_COLUMN = re.compile(rb""" r=["']([A-Za-z]+)\d+["'][^<>/]*+>""")
_ROW = re.compile(rb""" r=["'][A-Za-z]+(\d+)["'][^<>/]*+>""")


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise TableError(note("bad_workbook")) from error


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(XLSX) else None
            if self._archive:
                limits.check_unpacked(sum(part.file_size for part in self._archive.infolist()))
                self._parts = _sheet_parts(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.hidden = {s.name for s in sheets if s.visible != SheetVisibleEnum.Visible}

    def grid(self, name: str) -> Grid:
        with _damage_reported():
            if self._archive:
                _check_reach(self._archive, self._parts[name], name)
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            rows = sheet.to_python(skip_empty_area=False)
        if not rows:
            raise TableError(note("empty"))
        cells = np.array(rows, object)
        filled = (cells != "").sum(axis=1)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            # A title that is merged across the table stays one cell, or it would pass for names.
            if top < len(cells) and left < cells.shape[1] and (filled[top] > 1 or left == right):
                cells[top : bottom + 1, left : right + 1] = cells[top, left]
        columns, stored = [], []
        for values in cells.T:
            numeric = np.array([type(value) in (float, int) for value in values])
            texts = [str(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
            columns.append(trimmed(pa.array(texts, pa.string())))
            stored.append(numeric)
        return Grid(columns, np.full(len(rows), len(columns)), stored=stored)


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file inside the archive that holds each sheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        parts[sheet.attrib["name"]] = "xl/" + targets[link].lstrip("/").removeprefix("xl/")
    return parts


def _check_reach(archive: zipfile.ZipFile, part: str, name: str) -> None:
    """Calamine fills the rectangle up to the farthest cell, so find that cell first."""
    rows = columns = cells = 0
    with archive.open(part) as xml:
        overlap = b""
        while block := xml.read(2**22):
            block, overlap = overlap + block, block[-200:]
            cells += len(numbers := _ROW.findall(block))
            rows = max([rows, *map(int, set(numbers))])
            columns = max([columns, *map(_column_number, set(_COLUMN.findall(block)))])
    small = rows * columns <= limits.SMALL_SHEET and columns <= limits.MOST_COLUMNS
    if not small and rows * columns > limits.SPARSEST * cells:
        raise TableError(note("stray_cell", sheet=name, rows=rows, columns=columns))
    limits.check_extent(rows, columns)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + letter - ord("A") + 1
    return number
