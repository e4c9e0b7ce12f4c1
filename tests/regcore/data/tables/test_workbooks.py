import io
import random
import zipfile
from datetime import datetime

import openpyxl
import pytest

from regcore.data import Table, TableError, read_table
from regcore.data.tables import limits

ROWS = [["day", "x", "y"], [datetime(2020, 1, 3), 1.234, "2,5"], [datetime(2020, 1, 6), 2.345, 3.5]]


def workbook(far=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far:
        sheet[far] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_first_sheet_with_a_table_is_read():
    data = workbook(
        Empty=[], Cover=[["About"], ["Prices"]], Data=[["Title"], [], *ROWS, ["Total", 3.579]]
    )
    table = read_table(data)
    assert (table.sheets, table.sheet) == (("Empty", "Cover", "Data"), "Data")
    assert table.frame.to_dict("list") == {
        "day": [datetime(2020, 1, 3), datetime(2020, 1, 6)],
        "x": [1.234, 2.345],
        "y": [2.5, 3.5],
    }


def test_choosing_a_sheet():
    data = workbook(A=ROWS, B=[["p", "q"], [1, 2]])
    assert list(read_table(data, sheet="B").frame) == ["p", "q"]
    with pytest.raises(TableError, match="A, B"):
        read_table(data, sheet="C")


@pytest.mark.parametrize(
    ("far", "limit"), [("XFD1048576", "rows"), ("XFD9", "columns"), ("ALL900000", "cells")]
)
def test_one_far_cell_is_refused_before_the_sheet_is_filled(far, limit):
    data = workbook(far, Near=ROWS, Far=ROWS)
    with pytest.raises(TableError, match=f"limit of [0-9,]+ {limit}"):
        read_table(data, sheet="Far")
    assert read_table(data).sheet == "Near"


def test_the_unpacked_size_is_limited(monkeypatch):
    data = workbook(A=ROWS)
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", len(data))
    with pytest.raises(TableError, match="Unpacked"):
        read_table(data)


def test_a_damaged_workbook_gives_a_table_or_a_message():
    rng = random.Random(0)
    source = zipfile.ZipFile(io.BytesIO(workbook(A=ROWS)))
    outcomes = set()
    for _ in range(80):
        target = rng.choice(["xl/workbook.xml", "xl/styles.xml", *["xl/worksheets/sheet1.xml"] * 4])
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name in source.namelist():
                part = bytearray(source.read(name))
                if name == target:
                    at = rng.randrange(len(part))
                    part[at : at + 1] = rng.choice([b"", b"<", b'"', b"99999999", b"ZZZ"])
                archive.writestr(name, part)
        try:
            outcomes.add(type(read_table(file.getvalue())))
        except TableError as error:
            outcomes.add(error.note.key)
    assert {Table, "bad_workbook"} <= outcomes
