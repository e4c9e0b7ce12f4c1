import numpy as np
import pandas as pd
import pytest

from regcore.data import read_table


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Price,Close,Volume\nTicker,ABC,ABC\nDate,,", ["Date", "Close ABC", "Volume ABC"]),
        (
            "day,PX,VOL\nDay,Price,Volume\n,USD,shares",
            ["day Day", "PX Price USD", "VOL Volume shares"],
        ),
        ("Name,A,B\nCode,901,902", ["Name Code", "A 901", "B 902"]),
        ("day,x,y\n,(kg),(m)", ["day", "x (kg)", "y (m)"]),
        ("day,x,y\n-,kg,m", ["day", "x kg", "y m"]),
    ],
)
def test_a_header_of_several_rows_is_joined(header, names):
    table = read_table(f"{header}\n2024-01-02,10.5,300\n2024-01-03,11,200\n".encode())
    assert (list(table.frame), len(table.frame)) == (names, 2)


@pytest.mark.parametrize("names", ["1m,3m,6m", "1M,3M,1Y", "Q1 2019,Q2 2019,Q3 2019"])
def test_names_may_start_with_digits(names):
    frame = read_table(f"Fund,{names},Beat\nA,1.5,2,3,Yes\nB,2.5,1,4,No\n".encode()).frame
    assert (",".join(frame), len(frame)) == (f"Fund,{names},Beat", 2)


@pytest.mark.parametrize("seed", range(20))
def test_no_record_is_lost_whatever_it_says(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "name": [f"n{k}" if rng.random() < 0.7 else "" for k in range(40)],
            "rating": rng.choice(["Good", "Average", "Total", "Mean"], 40),
            **{f"x{j}": rng.uniform(1, 9, 40).round(2).astype(str) for j in range(1 + seed % 3)},
        }
    )
    frame.iloc[gap := rng.integers(10, 40), 2:] = "pending"
    lines = frame.to_csv(index=False).splitlines()
    lines.insert(gap + 1, "")
    table = read_table("\n".join(lines).encode())
    assert table.frame["rating"].tolist() == frame["rating"].tolist()
    assert table.rows.tolist() == [k + 1 for k, line in enumerate(lines) if k and line]


def test_subtotals_and_totals_that_add_up_are_dropped():
    text = "k,x\na,1\nb,2\nEast Total,3\nc,4\nd,5\nWest Total,9\nGrand Total,12\n"
    assert read_table(text.encode()).frame["k"].tolist() == list("abcd")


def test_a_total_that_does_not_add_up_is_kept():
    table = read_table(b"firm,x\nShell,10\nBP,20\nEni,7\nTotal,15\n")
    assert table.frame["x"].tolist() == [10, 20, 7, 15]
    assert [note.key for note in table.notes] == ["possible_totals"]


def test_an_early_word_under_a_title_is_not_a_header():
    table = read_table(b"Scores\nname,x\nAl,1\nBo,pending\nCy,3\nDi,4\n")
    assert table.frame["name"].tolist() == ["Al", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(("last", "kept"), [("9,9", [1, 4, 9]), ("Count,2", [1, 4])])
def test_a_short_row_after_a_gap_is_a_record_if_it_looks_like_one(last, kept):
    assert read_table(f"a,b,c\n1,2,3\n4,5,6\n\n{last}\n".encode()).frame["a"].tolist() == kept
