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
                size = sum(part.file_size for part in self._archive.infolist())
                limits.check("too_large_unpacked", size, limits.MOST_UNPACKED_BYTES, 2**20)
                self._parts = _sheet_parts(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        if not sheets:
            raise TableError(note("empty"))
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.hidden = {s.name for s in sheets if s.visible != SheetVisibleEnum.Visible}

    def grid(self, name: str) -> Grid:
        with _damage_reported():
            if self._archive:
                limits.check_sheet(name, *_reach(self._archive, self._parts[name]))
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            if not self._archive and sheet.end:
                count = sum(len(row) - row.count("") for row in sheet.iter_rows())
                limits.check_sheet(name, sheet.end[0] + 1, sheet.end[1] + 1, count)
            cells = np.array(sheet.to_python(skip_empty_area=False), object, ndmin=2)
        filled = (cells != "").sum(axis=1)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            # A title that is merged across the table stays one cell, or it would pass for names.
            if top < len(cells) and left < cells.shape[1] and (filled[top] > 1 or left == right):
                cells[top : bottom + 1, left : right + 1] = cells[top, left]
        columns, stored = [], []
        for values in cells.T:
            texts = [str(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
            columns.append(trimmed(pa.array(texts, pa.string())))
            stored.append(np.array([type(value) in (float, int) for value in values]))
        return Grid(columns, np.full(len(cells), len(columns)), stored=stored)


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file inside the archive that holds each sheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        parts[sheet.attrib["name"]] = "xl/" + targets[link].lstrip("/").removeprefix("xl/")
    return parts


def _reach(archive: zipfile.ZipFile, part: str) -> tuple[int, int, int]:
    """Calamine fills the rectangle up to the farthest cell, so find that cell first."""
    rows = columns = cells = 0
    with archive.open(part) as xml:
        overlap = b""
        while block := xml.read(2**22):
            block, overlap = overlap + block, block[-200:]
            cells += len(numbers := _ROW.findall(block))
            rows = max([rows, *map(int, set(numbers))])
            columns = max([columns, *map(_column_number, set(_COLUMN.findall(block)))])
    return rows, columns, cells


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - 64) * 26**k for k, letter in enumerate(letters.upper()[7::-1]))
