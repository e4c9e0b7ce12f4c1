import gc

import pandas as pd
import pyarrow as pa
import pytest

from regcore.data import TableError, read_table

DATA = "Missing is -999\n\n年;区;x\n2019;NA;1,5\n\n2020;EU;-999\n2021;EU;3\n".encode("gbk")


def test_the_reading_repeats_the_result():
    table = read_table(DATA, encoding="gbk")
    reading = {"header": (3,), "encoding": "gbk", "separator": ";", "missing": ("-999",)}
    assert (table.reading, table.rows.tolist()) == (reading, [4, 6, 7])
    pd.testing.assert_frame_equal(read_table(DATA, **reading).frame, table.frame)


@pytest.mark.parametrize(
    ("options", "column", "cells"),
    [
        ({"missing": ()}, "x", [1.5, -999, 3]),
        ({"missing": ["NA"]}, "区", ["EU", "EU"]),
        ({"missing": ["-999.0", "1.5"]}, "x", [3]),
        ({"types": {"x": "text"}}, "x", ["1,5", "3"]),
        ({"types": {"年": "date"}}, "年", list(pd.date_range("2019", periods=3, freq="YS"))),
        ({"header": [3, 4]}, "区 NA", ["EU", "EU"]),
        ({"header": ()}, "column 2", ["区", "NA", "EU", "EU"]),
        ({"separator": "|", "header": [6]}, "2020;EU;-999", ["2021;EU;3"]),
    ],
)
def test_each_guess_can_be_corrected(options, column, cells):
    assert read_table(DATA, encoding="gbk", **options).frame[column].dropna().tolist() == cells


def test_codes_and_dates_can_be_read_as_numbers():
    types = {"a": "number", "b": "number"}
    frame = read_table(b"a,b\n0001,201901\n0002,201902\n0003,201903\n", types=types).frame
    assert frame.to_dict("list") == {"a": [1, 2, 3], "b": [201901, 201902, 201903]}


@pytest.mark.parametrize(
    ("options", "error", "named"),
    [
        ({"header": [99]}, TableError, "row 99"),
        ({"header": [2]}, TableError, "row 2"),
        ({"header": [0]}, TableError, "row 0"),
        ({"header": 1}, ValueError, "header"),
        ({"encoding": "utf-8"}, TableError, "not text in utf-8"),
        ({"encoding": "hex"}, TableError, "hex"),
        ({"separator": ":"}, ValueError, "separator"),
        ({"missing": "NA"}, ValueError, "missing"),
        ({"types": {"x": "float"}}, ValueError, "float"),
        ({"types": {"y": "text"}}, TableError, "“y”"),
        ({"types": {"区": "number"}}, TableError, "“区”"),
    ],
)
def test_a_bad_correction_is_named(options, error, named):
    with pytest.raises(error, match=named):
        read_table(DATA, **{"encoding": "gbk", **options})


def test_the_cells_are_freed_without_the_garbage_collector():
    data = b"a,b,c\n" + b"1.5,some words,2020-01-03\n" * 5000
    gc.collect()
    gc.disable()
    try:
        before = pa.total_allocated_bytes()
        table = read_table(data)
        with pytest.raises(TableError) as kept:
            read_table(data, types={"b": "date"})
        assert pa.total_allocated_bytes() - before < 5000
    finally:
        gc.enable()
    assert (len(table.frame), kept.value.note.key) == (5000, "wrong_type")


@pytest.mark.parametrize(("kind", "dtype"), [("number", "f"), ("date", "M"), ("text", "O")])
def test_an_empty_column_takes_any_type(kind, dtype):
    assert read_table(b"a,b\n,1\n,2\n", types={"a": kind}).frame["a"].dtype.kind == dtype
