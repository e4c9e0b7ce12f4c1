import numpy as np
import pandas as pd
import pytest

from regcore.data import Ambiguous, read_table


def read(cells, name="v", **options):
    lines = [f"k\t{name}", *(f"a\t{cell}" for cell in cells)]
    return read_table("\n".join(lines).encode(), **options)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "1,000"], [1234.5, 1000]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1 234,5", "1\u00a0000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["5%", "-2.5 %"], [0.05, -0.025]),
        (["$1,200.50", "($3.00)"], [1200.5, -3]),
        (["−1.5", "2.5-", "+1e-3", "１２．５"], [-1.5, -2.5, 0.001, 12.5]),
        (["1", "NA", "", "#DIV/0!", "?", "None", "2"], [1, *[np.nan] * 5, 2]),
        (["1", "inf", "2"], [1, np.nan, 2]),
        (["oops", "1", "2"], [np.nan, 1, 2]),
        (["980.5K", "1.25M", "2B", "3万", "7"], [980_500, 1.25e6, 2e9, 3e4, 7]),
        (["192607", "315000", "250100"], [192607, 315000, 250100]),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_allclose(read(cells).frame["v"].to_numpy(float), values)


@pytest.mark.parametrize(
    "cells",
    [
        ["000001", "600519"],
        ["None", "Mild"],
        ["1", "b", "c"],
        ["EU", "NA", "APAC", "LATAM"],
        ["+", "-", "-", "+"],
        ["0", "1", "2", "3+"] * 5,
        ["0", "1", "2", "many"] * 5,
        ["1M", "3M", "6M"],
        ["AA", "Aa", "aa"],
    ],
)
def test_codes_and_categories_stay_text(cells):
    assert read(cells).frame["v"].tolist() == cells


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("192607", "1926-07-01"),
        ("20200103", "2020-01-03"),
        ("2001/8/27", "2001-08-27"),
        ("2020年1月3日", "2020-01-03"),
        ("2020年11月", "2020-11-01"),
        ("2020Q3", "2020-07-01"),
        ("2019-W02", "2019-01-07"),
        ("2020W01", "2019-12-30"),
        ("2019-W02-3", "2019-01-09"),
        ("2019H2", "2019-07-01"),
        ("Q2 2019", "2019-04-01"),
        ("4Q19", "2019-10-01"),
        ("2019M03", "2019-03-01"),
        ("27.08.2001", "2001-08-27"),
        ("8/27/01 1:05 PM", "2001-08-27 13:05"),
        ("3-Jan-20", "2020-01-03"),
        ("March 3, 1999", "1999-03-03"),
        ("2020-01-03T10:00:00+02:00", "2020-01-03 08:00"),
        ("43833", "2020-01-03"),
    ],
)
def test_dates(cell, value):
    assert read([cell, cell], "date").frame["date"].tolist() == [pd.Timestamp(value)] * 2


@pytest.mark.parametrize(
    ("cell", "option", "readings"),
    [
        ("1,234", "decimal", {".": 1234, ",": 1.234}),
        ("1.234", "decimal", {".": 1.234, ",": 1234}),
        (
            "01/02/2024",
            "dayfirst",
            {True: pd.Timestamp(2024, 2, 1), False: pd.Timestamp(2024, 1, 2)},
        ),
    ],
)
def test_two_readings_are_offered_not_guessed(cell, option, readings):
    with pytest.raises(Ambiguous, match=cell) as caught:
        read([cell, cell])
    assert caught.value.option == option
    assert [value for value, _ in caught.value.choices] == list(readings)
    for value, note in caught.value.choices:
        assert cell in str(note)
        assert read([cell, cell], **{option: value}).frame["v"][0] == readings[value]


def test_one_cell_anywhere_settles_the_reading():
    assert read(["1,234"] * 701 + ["1,5"] + ["1,234"] * 700).frame["v"][0] == 1.234
    assert read(["01/02/2024"] * 900 + ["13/02/2024"]).frame["v"][0].month == 2
    assert read_table(b"a;b\n1,234;0,5\n2,345;1,5\n").frame["a"][0] == 1.234


def test_an_empty_column_is_kept_and_reported():
    table = read(["NA", "NA"])
    assert table.frame["v"].isna().all()
    assert [note.key for note in table.notes] == ["markers", "all_missing"]


def test_one_code_anywhere_keeps_the_column_as_text():
    assert read(["600519"] * 701 + ["000001"] + ["600036"] * 700).frame["v"][701] == "000001"


def test_years_stay_numbers():
    assert read(["2019", "2020"], "year").frame["year"].tolist() == [2019, 2020]


def test_two_answers_in_mixed_case_are_two_values():
    assert read(["Yes", "No", "yes", "NO"]).frame["v"].tolist() == ["Yes", "No"] * 2


@pytest.mark.parametrize(
    "codes", [["-200"], ["-99.99"], ["999"], ["-1"], ["-999", "-888"], ["<0.1"]]
)
def test_a_suspicious_code_is_asked_about(codes):
    cells = [f"{value:.2f}" for value in np.random.default_rng(0).uniform(1, 3, 40)] + codes * 3
    with pytest.raises(Ambiguous) as caught:
        read(cells)
    (erase, _), *_, (keep, _) = caught.value.choices
    assert (caught.value.option, list(erase), keep) == ("missing", codes, ())
    assert read(cells, missing=erase).frame["v"].isna().tolist() == [c in codes for c in cells]
    assert read(cells, missing=keep).frame["v"].notna().all()


@pytest.mark.parametrize("seed", range(5))
def test_ordinary_columns_raise_no_question(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "skewed": rng.lognormal(0, 2, 200).round(2),
            "count": rng.poisson(0.7, 200),
            "sign": rng.integers(-1, 2, 200),
            "rare": 1000 * (rng.random(200) < 0.05),
            "zeros": rng.normal(100, 1, 200).round(1) * rng.integers(0, 2, 200),
        }
    )
    pd.testing.assert_frame_equal(read_table(frame.to_csv(index=False).encode()).frame, frame)
