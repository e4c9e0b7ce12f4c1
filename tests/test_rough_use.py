"""Seeded random use. No traceback, NaN or uncertified number may reach the screen."""

import math
from random import Random

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from lessons import catalog
from lessons.recall.answers import Unreadable, read_number
from scripts.harness import ROOT
from scripts.rough_use import JUNK, faults

TYPED = (*JUNK, "0.5", "1/0", "3", "1,000", "−2e3", "![x](y)", "$", "١٢")


@pytest.mark.parametrize("folder", catalog.FOLDERS)
def test_random_settings_of_each_lesson(folder):
    assert [fault for seed in range(4) for fault in faults(catalog.lesson(folder), seed)] == []


def test_junk_answers_are_a_finite_number_or_unreadable():
    dice, read = Random(0), 0
    for _ in range(20_000):
        typed = "".join(dice.choices("0123456789.,/-+e% −０．½²\n_x\u0663", k=dice.randint(1, 7)))
        try:
            assert math.isfinite(read_number(typed))
            read += 1
        except Unreadable:
            continue
    assert 1000 < read < 19_000


def fiddle(app, dice, steps):
    """Press, pick and type at random."""
    for _ in range(steps):
        pickers = [*app.selectbox, *app.radio, *app.multiselect]
        widgets = [
            *pickers,
            *app.button,
            *app.text_input,
            *app.text_area,
            *app.number_input,
            *app.checkbox,
        ]
        widget = dice.choice([each for each in widgets if not each.disabled])
        if widget.type == "button":
            widget.click()
        elif widget.type in ("text_input", "text_area"):
            widget.set_value(dice.choice(TYPED))
        elif widget.type == "checkbox":
            widget.set_value(not widget.value)
        elif widget.type == "number_input":
            widget.set_value(dice.choice([widget.min or 0, min(widget.max or 50, 50)]))
        elif widget.type == "multiselect":
            widget.set_value(dice.sample(widget.value, dice.randint(0, len(widget.value))))
        elif widget.options:
            widget.set_value(dice.choice(values_of(widget)))
        assert not app.run().exception


def values_of(widget):
    """AppTest lists only the labels; the widget's own state knows what they stand for."""
    serde = widget.root.session_state._state._new_widget_state.widget_metadata[
        widget.id
    ].deserializer
    return [serde(label) for label in widget.options]


def odd_table(rng):
    n = rng.choice([3, 12, 40, 300])
    columns = {
        "plain": rng.normal(size=n),
        "huge": rng.normal(size=n) * 1e150,
        "tiny": rng.normal(size=n) * 1e-30,
        "constant": np.ones(n),
        "empty": np.full(n, np.nan),
        "rare": np.arange(n) == 1,
        "gaps": np.where(rng.random(n) < 0.6, np.nan, rng.normal(size=n)),
        "two": rng.choice(["up", "down"], n),
        "**kind**": rng.choice(["a", "=b", "<c>"], n),
        "name": [f"n{i}" for i in range(n)],
        "date": pd.Timestamp("2020-01-01")
        + pd.to_timedelta(rng.integers(max(2, n // 3), size=n), "D"),
        "far": 1e9 + rng.normal(size=n),
        "infinite": np.where(np.arange(n) == 2, np.inf, rng.normal(size=n)),
    }
    return pd.DataFrame(columns)[rng.permutation(list(columns))[: rng.integers(1, 10)]]


@pytest.mark.parametrize("seed", range(10))
def test_odd_tables_with_random_choices(seed):
    app = AppTest.from_file(ROOT / "pages" / "your_data.py", default_timeout=60).run()
    table = odd_table(np.random.default_rng(seed)).to_csv(index=False).encode()
    assert not app.file_uploader[0].set_value(("odd.csv", table, "text/csv")).run().exception
    fiddle(app, Random(seed), 5)
