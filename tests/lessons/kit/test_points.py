import json
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

from lessons import catalog
from lessons.ask import BadRequest, ask
from lessons.kit import Placed, Points
from lessons.kit.points import MOST
from lessons.server import MOST_QUERY
from tests.lessons.reading import Screen

CONTROL = Points("points", (6, 20), (0, 35), (0.1, 0.5))
CROWD = "*".join(["19.99_34.99"] * MOST)
STAGES = [("home", {})] + [
    ("overfitting", {"penalty": penalty}) for penalty in ("least_squares", "ridge", "lasso")
]


def test_a_token_round_trips_and_is_kept_within_bounds():
    assert str(CONTROL.parse("6_1.5*7.25_2*20_35", Placed())) == "6_1.5*7.25_2*20_35"
    assert str(CONTROL.parse("-3_1*7_99*9999_-1", Placed())) == "6_1*7_35*20_0"


@pytest.mark.parametrize(
    "text", ["", "7_1*8_2", "7_1*8_2*9", "7_1*8_2*9_nan", "7_1*8_2*9_3\n", f"{CROWD}*7_1"]
)
def test_nonsense_moves_no_point(text):
    assert not CONTROL.parse(text, Placed())


def test_the_most_points_fit_a_query():
    request = {"kind": "stage", "lab": "overfitting", "query": {"points": CROWD}}
    assert len(urlencode({"request": json.dumps(request)})) < MOST_QUERY / 2


def awkward_points():
    rng = np.random.default_rng(0)
    yield from (CROWD, "13_0*13_35*13_7", "6_0*6.01_35*6.02_0*20_35")
    for count, latest in ((3, 20), (15, 20), (MOST, 20), (15, 6.3)):
        pairs = rng.uniform((6, 0), (latest, 35), (count, 2)).round(2)
        yield str(Placed(tuple(map(tuple, pairs))))


@pytest.mark.parametrize(("folder", "settings"), STAGES)
def test_the_pinned_frame_says_what_the_whole_stage_does_on_the_same_axes(folder, settings):
    lab = catalog.lab(folder)
    untouched = Screen(lab, settings).stage.panels
    for points in awkward_points():
        query = settings | {"points": points, "degree": "9", "lam": "0.01", "strength": "0.01"}
        pinned = replace(lab, stage=lambda given, t, query=query: lab.frame(given, t, query))
        frame = Screen(pinned, query)
        assert frame.text == Screen(lab, query).text
        assert all(len(slider.values) == 1 for slider in frame.stage.sliders)
        for now, before in zip(frame.stage.panels, untouched, strict=True):
            assert (now.x, now.y) == (before.x, before.y)
            assert [*map(type, now.marks)] == [*map(type, before.marks)]
        assert len(ask(json.dumps({"kind": "frame", "lab": folder, "query": query}))) < 20_000


def test_a_stage_without_points_has_no_single_frame():
    with pytest.raises(BadRequest, match="no points"):
        ask(json.dumps({"kind": "frame", "lab": "geometry"}))
