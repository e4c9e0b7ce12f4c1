import numpy as np
import pytest

from lessons.kit import Axis, Slider, Text, by, num, pick
from lessons.kit.grids import even_grid, log_grid
from lessons.kit.words import format_number, read

LAM = Slider("lam", np.array([0.0, 0.1, 1.0]), default=0.1)


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (0.0, ".3f", "0"),
        (-1e-9, ".3f", "0.000"),
        (-0.5, ".2f", "−0.50"),
        (1000, ".3g", "1000"),
        (1e-7, ".3g", "1e−7"),
        (np.inf, ".1f", "∞"),
        (0.256, ".0%", "26%"),
    ],
)
def test_formatting(value, spec, text):
    assert format_number(value, spec) == text


def test_words_follow_the_frame():
    words = pick(by(LAM, [False, True, True]), ["none", num(LAM.value)])
    assert [read(words, {"lam": i}) for i in range(3)] == ["none", "0.1", "1"]
    assert read(Text("kit").live("page.next", title=LAM), {"lam": 2}) == "Next: 1"


def test_a_table_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="should start with"):
        by(LAM, [1, 2])


@pytest.mark.parametrize(
    ("token", "position"),
    [
        ("0", 0),
        ("min", 0),
        ("0.8", 2),
        ("max", 2),
        ("7", 2),
        ("-1", 0),
        ("1e99", 1),
        ("x", 1),
        (None, 1),
    ],
)
def test_a_token_finds_the_nearest_position_or_the_default(token, position):
    assert LAM.position(token) == position


def test_grids_hold_round_numbers():
    assert {0.025, 0.05, 0.1, 1.0} <= set(log_grid(0.01, 1))
    assert even_grid(-0.3, 0.3, 0.1).tolist() == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]


@pytest.mark.parametrize("values", [[0, 0], [5, 5], [-3, 8], [1e-9, 2e-9], [np.nan, 1, np.inf]])
def test_an_axis_covers_its_values_and_has_ticks(values):
    axis = Axis.around(values)
    assert all(axis.low <= value <= axis.high for value in values if np.isfinite(value))
    assert 2 <= len(set(axis.labelled_ticks().values())) <= 7


def test_the_first_true_case_is_said_in_each_frame():
    t, other = Text("fused_lasso"), Slider("other", np.array([0.0, 1.0]), default=0)
    cases = {"zero": LAM.values[:, None] == 0, "flat": other.values == 0, "behind": True}
    words = t.first_true([LAM, other], "caption", cases)
    for (i, j), case in {(0, 0): "zero", (0, 1): "zero", (2, 0): "flat", (2, 1): "behind"}.items():
        assert read(words, {"lam": i, "other": j}) == t(f"caption.{case}")
