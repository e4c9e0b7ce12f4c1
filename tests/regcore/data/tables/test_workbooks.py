import io
import random
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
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


@pytest.mark.parametrize("far", ["XFD1048576", "XFD900", "ALL25000"])
def test_one_far_cell_is_refused_before_the_sheet_is_filled(far):
    data = workbook(far, Near=ROWS, Far=ROWS)
    with pytest.raises(TableError, match="stray cell"):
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


def saved(frame):
    frame.to_excel(file := io.BytesIO())
    return file.getvalue()


def test_merged_cells_are_filled_down():
    levels = [pd.date_range("2020-01-01", periods=4), ["A", "B", "C"]]
    index = pd.MultiIndex.from_product(levels, names=["date", "ticker"])
    frame = pd.DataFrame({"x": [k / 4 for k in range(12)]}, index)
    assert read_table(saved(frame)).frame.to_dict() == frame.reset_index().to_dict()


@pytest.mark.parametrize("groups", [["Open", "Close"], [2019, 2020]])
def test_a_merged_header_is_filled_across(groups):
    columns = pd.MultiIndex.from_product([groups, ["A", "B"]])
    index = pd.date_range("2020-01-01", periods=3, name="Date")
    frame = read_table(saved(pd.DataFrame([[1.5, 2, 3, 4]] * 3, index, columns))).frame
    assert list(frame) == ["Date", *(f"{group} {name}" for group, name in columns)]
    assert len(frame) == 3


def test_a_merged_title_is_not_a_header():
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=[["Prices"], *ROWS])))
    book.active.merge_cells("A1:C1")
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue())
    assert (list(table.frame), table.reading) == (ROWS[0], {"header": (2,), "missing": ()})
