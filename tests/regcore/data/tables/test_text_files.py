import pandas as pd
import pytest

from regcore.data import Ambiguous, TableError, read_table
from regcore.data.tables.notes import note

CLEAN = "x,y,z\n1.5,10,a\n2.5,20,b\n4.25,35,a\n"
FRAME = pd.DataFrame({"x": [1.5, 2.5, 4.25], "y": [10, 20, 35], "z": ["a", "b", "a"]})
FRAME = FRAME.astype({"z": object})


def keys(table):
    return [note.key for note in table.notes]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN, []),
        (CLEAN.strip(), []),
        (CLEAN.replace("\n", "\r\n"), []),
        (CLEAN.replace("\n", "\r"), []),
        (CLEAN.replace(",", "\t"), []),
        (CLEAN.replace(",", "|"), []),
        (CLEAN.replace(",", " , "), []),
        (CLEAN.replace(",", ";").replace(".", ","), ["numbers"]),
        ("sep=;\n" + CLEAN.replace(",", ";"), ["titles"]),
        ("Sales, by region\n\n" + CLEAN, ["titles"]),
        ("Report,,\n,,\n" + CLEAN, ["titles"]),
        ("Source,Survey\nYear,2024\nWave,3\n\n" + CLEAN, ["titles"]),
        (CLEAN.replace(",", "  "), []),
        (CLEAN.replace(",", " \t").replace(".", ","), ["numbers"]),
        (CLEAN.replace("z\n", "z\n---,---,---\n"), ["joined"]),
        (CLEAN + ",65,\n", ["totals"]),
        (CLEAN + "Average,21.67,\n", ["totals"]),
        (CLEAN.replace("\n", "\n\n"), ["blank_rows"]),
        (CLEAN.replace("b\n", "b\n,,\n"), ["blank_rows"]),
        (CLEAN.replace("b\n", "b\nx,y,z\n"), ["repeated_header"]),
        (CLEAN.replace("b\n", "b\n\nx,y,z\n"), ["blank_rows", "repeated_header"]),
        (CLEAN.replace("b\n", "b\nchecked up to here\n"), ["remarks"]),
        (CLEAN.replace("b\n", "b\nSubtotal,30,\n"), ["totals"]),
        (CLEAN + "Total,65,\n", ["totals"]),
        (CLEAN + "\nSource: a survey, 2020\n* provisional\n", ["below"]),
        (CLEAN + "\nAnnual\nx,y,z\n9,9,c\n", ["below"]),
        (CLEAN + "\na,b,c,d,e\n" + "1,2,3,4,5\n" * 9, ["below"]),
        (CLEAN.replace("\n", ",\n"), ["empty_columns"]),
    ],
)
def test_a_file_as_saved_reads_like_the_clean_one(text, said):
    table = read_table(text.encode())
    pd.testing.assert_frame_equal(table.frame, FRAME)
    assert keys(table) == said
    assert all(map(str, table.notes))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[("utf-8", name) for name in ("β", "€", "°C")],
        ("utf-8-sig", "收盘价"),
        ("utf-16", "收盘价"),
        ("gbk", "收盘价"),
        ("cp1252", "São Paulo"),
    ],
)
def test_encodings(encoding, name):
    table = read_table(CLEAN.replace("x", name).encode(encoding))
    assert list(table.frame) == [name, "y", "z"]
    assert ("encoding" in keys(table)) == (not encoding.startswith("utf"))


def test_a_path_reads_like_its_bytes(tmp_path):
    (path := tmp_path / "table.csv").write_text(CLEAN)
    pd.testing.assert_frame_equal(read_table(path).frame, FRAME)


def test_a_factor_file():
    text = (
        "Made from the 2016 database.\nMissing data are -99.99 or -999.\n\n,Mkt,SMB\n"
        "192607,  2.5, -99.99\n192608, -999, 1.5\n192609, 1.0, 0.5\n\n Annual\n,Mkt,SMB\n"
        "  1927, 29.0, 2.0\n\nCopyright 2016\n"
    )
    frame = read_table(text.encode()).frame
    assert frame["date"].tolist() == list(pd.date_range("1926-07-01", periods=3, freq="MS"))
    assert frame[["Mkt", "SMB"]].fillna(0).to_numpy().tolist() == [[2.5, 0], [0, 1.5], [1, 0.5]]


@pytest.mark.parametrize(
    ("text", "names", "ids"),
    [
        (" a ,a,a (2)\n1,2,3\n4,5,6\n", ["a", "a (3)", "a (2)"], ()),
        ('"","a"\n"1",2\n"2",5\n', ["row", "a"], ("row",)),
        ("a,b\nr1,2,3\nr2,5,6\n", ["row", "a", "b"], ("row",)),
        ("Id,paid\n7,2\n9,5\n", ["Id", "paid"], ("Id",)),
        ("1.5,2\n3,4\n", ["column 1", "column 2"], ()),
        ("land,2019,2020\nA,1.5,2\nB,3,4\n", ["land", "2019", "2020"], ()),
        (",0,1,2\n0,1.5,2,3\n1,3,4,5\n", ["row", "0", "1", "2"], ("row",)),
        ("a,b\nred,up\nblue,down\n", ["a", "b"], ()),
        ("a\n1,5\n2,25\n", ["a"], ()),
    ],
)
def test_names_and_ids(text, names, ids):
    table = read_table(text.encode())
    assert (list(table.frame), table.id_columns, len(table.frame)) == (names, ids, 2)


@pytest.mark.parametrize(
    ("row", "key"),
    [("7,8", "short_rows"), ("7,oops,c", "stray_words"), ("\nbad,8,c", "stray_words")],
)
@pytest.mark.parametrize("position", [1, 2, 4])
def test_a_flawed_row_is_kept_and_reported(row, key, position):
    lines = CLEAN.splitlines()
    lines.insert(position, row)
    table = read_table("\n".join(lines).encode())
    assert len(table.frame) == 4
    assert key in keys(table)


@pytest.mark.parametrize(
    "cell",
    ['one, "two"\nthree', "Flat 2\nHigh St, Springfield, 12345", "long, " * 30_000 + "end"],
    ids=["quotes", "address", "long"],
)
def test_a_quoted_cell_may_hold_anything(cell):
    frame = FRAME.assign(z=["a", cell, "a"])
    assert read_table(frame.to_csv(index=False).encode()).frame.to_dict() == frame.to_dict()


@pytest.mark.parametrize("text", ["a b\n18 307\n25 198\n", "  a    b\n 18  307 \n 25  198\n"])
def test_spaces_separate_columns(text):
    table = read_table(text.encode())
    assert table.frame.to_dict("list") == {"a": [18, 25], "b": [307, 198]}
    assert table.reading["separator"] == " "


@pytest.mark.parametrize(
    ("text", "cells"),
    [("a\n18 307\n25 198\n", [18307, 25198]), ("Full name\nAl Wu\nBo Li\n", ["Al Wu", "Bo Li"])],
)
def test_spaces_inside_a_lone_column_separate_nothing(text, cells):
    assert read_table(text.encode()).frame.to_numpy().tolist() == [[cell] for cell in cells]


@pytest.mark.parametrize("names", ["Größe,Höhe", "Größe,Länge", "Fläche,Wärme", "Maße,Größe"])
@pytest.mark.parametrize("rows", [2, 2000])
def test_a_few_german_words_never_come_out_as_chinese(names, rows):
    data = (names + "\n1.5,2\n2.5,3" * rows).encode("cp1252")
    try:
        offered = {"cp1252": ",".join(read_table(data).frame)}
    except Ambiguous as question:
        offered = {value: str(note) for value, note in question.choices}
    assert names in offered["cp1252"]
    assert ",".join(read_table(data, encoding="cp1252").frame) == names


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"x,y,z\n", "no_rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
        (bytes(range(256)), "not_text"),
        (b"PK\x03\x04 cut short", "bad_workbook"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "markup"),
        (b"\n<html><table><tr><td>1,5</td></tr></table></html>", "markup"),
        (CLEAN.replace("2.5", "2,5").encode(), "long_row"),
        (CLEAN.replace("b", '"b').encode(), "open_quote"),
    ],
)
def test_a_refusal_names_its_cause(data, key):
    with pytest.raises(TableError) as caught:
        read_table(data)
    assert caught.value.note.key == key
    assert str(caught.value) == caught.value.note.text()


def test_a_missing_language_falls_back_to_english():
    assert note("empty").text("xx") == str(note("empty"))
