"""The plans in docs/teaching.md lead to real scenes and fill their time."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from lessons import catalog

GUIDE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text("utf-8")
PLANS = {
    heading: body
    for heading, body in re.findall(r"^#+ (.+)\n((?:(?!#).*\n)*)", GUIDE, re.MULTILINE)
    if "| Minutes |" in body
}
SINGLE = "One lecture of 90 minutes"


def scene_links(text):
    return re.findall(r"\(http://localhost:8501/([^)]*present=1[^)]*)\)", text)


def scene_of(link):
    """The lesson, the scene whose query the link has exactly, and whether it starts veiled."""
    parts = urlsplit(link)
    lesson, query = catalog.lesson(parts.path.replace("-", "_")), dict(parse_qsl(parts.query))
    del query["present"]
    veiled = query.pop("predict", None) == "1"
    scene = next((each for each in lesson.scenes if lesson.scene_query(each) == query), None)
    return lesson, scene, veiled


@pytest.mark.parametrize("link", sorted(set(scene_links(GUIDE))))
def test_a_link_is_exactly_a_scene(link):
    lesson, scene, veiled = scene_of(link)
    assert scene is not None
    assert not veiled or scene == lesson.prediction


def test_other_links_are_practice_pages():
    for link in set(re.findall(r"\(http://localhost:8501/([^)]*)\)", GUIDE)) - {
        *scene_links(GUIDE)
    }:
        assert urlsplit(link).path.replace("-", "_") in catalog.PRACTICE


@pytest.mark.parametrize("heading", PLANS)
def test_the_minutes_add_up(heading):
    minutes = re.findall(r"^\| (\d+) \|", PLANS[heading], re.MULTILINE)
    assert sum(map(int, minutes)) == 90


def test_the_three_lectures_cover_the_course():
    assert len(PLANS) == 4
    series = "".join(body for heading, body in PLANS.items() if heading != SINGLE)
    assert {scene_of(link)[0].folder for link in scene_links(series)} == set(catalog.FOLDERS)
