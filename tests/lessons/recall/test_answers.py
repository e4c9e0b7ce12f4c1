import pytest

from lessons.recall.answers import Unreadable, read_number


@pytest.mark.parametrize(
    "typed",
    [
        "0.25",
        ".25",
        "1/4",
        "2.5e-1",
        "0,25",
        "0,250",
        " +.25 ",
        "２５％",
        "０．２５",
        "1 / 4",
        "2,5E−1",
        "0。25",
    ],
)
def test_a_quarter(typed):
    assert read_number(typed) == 0.25


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("−3", -3),
        ("－３", -3),
        ("- 3", -3),
        ("1,250.5", 1250.5),
        ("1,000,000", 1e6),
        ("1.250", 1.25),
    ],
)
def test_signs_and_thousands(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    "typed",
    [
        "two",
        "1/0",
        "1+1",
        "nan",
        "inf",
        "1e999",
        "10²",
        "1½",
        "1 1/2",
        "1_0",
        "1/2/3",
        "__import__('os')",
        "9" * 99,
    ],
)
def test_anything_else_is_unreadable(typed):
    with pytest.raises(Unreadable, match="unreadable"):
        read_number(typed)


def test_a_comma_before_three_digits_is_ambiguous():
    with pytest.raises(Unreadable, match="ambiguous"):
        read_number("1,250")
