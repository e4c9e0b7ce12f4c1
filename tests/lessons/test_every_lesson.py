"""What every lesson must do, whatever it teaches."""

import contextlib
import io
import itertools
import re

import numpy as np
import pytest

from lessons import catalog
from lessons.bodies import body
from lessons.kit import Text
from lessons.kit.controls import Listed, token
from lessons.kit.marks import COLORS
from lessons.kit.payload import pack
from lessons.kit.words import read
from tests.lessons.reading import Screen, numbers_in


@pytest.fixture(params=catalog.FOLDERS)
def lesson(request):
    return catalog.lesson(request.param)


def scene_queries(lesson):
    return [{}, *map(lesson.scene_query, lesson.scenes)]


def extreme_queries(lesson):
    """Each control at each of its options (its ends, if they are many), in a view that shows it."""
    for control in lesson.controls:
        if isinstance(control, Listed):
            values = list(control.values())
            showing = {name: token(allowed[0]) for name, allowed in control.when.items()}
            for value in values if len(values) <= 6 else (values[0], values[-1]):
                yield showing | {control.name: token(value)}


def test_scenes_name_real_settings_and_differ(lesson):
    screens = [Screen(lesson, scene) for scene in lesson.scenes]
    for screen in screens:
        for name, value in screen.query.items():
            if name not in screen.sliders:
                assert token(getattr(screen.settings, name)) == value
            elif value not in ("min", "max"):
                assert screen.sliders[name] == pytest.approx(float(value))
    assert len({(screen.settings, screen.text) for screen in screens}) == len(screens) >= 3


def test_the_snippet_prints_the_numbers_on_screen(lesson):
    for query in scene_queries(lesson):
        screen = Screen(lesson, query)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(lesson.snippet(screen.settings, screen.sliders), {})
        printed = numbers_in(output.getvalue())
        assert len(printed) >= 2
        assert set(printed) <= set(numbers_in(screen.text)), (query, output.getvalue(), screen.text)


def test_every_control_at_its_extremes_gives_a_sensible_stage(lesson):
    queries = [*scene_queries(lesson), *extreme_queries(lesson)]
    for query in {lesson.settings(query): query for query in queries}.values():
        screen = Screen(lesson, query)
        stage, sliders = screen.stage, screen.stage.sliders
        shown = [c for c in lesson.controls if not c.folded and lesson.applies(c, screen.settings)]
        assert 1 <= len(sliders) <= 2
        assert len(sliders) + len(shown) <= 3, query
        assert len(pack(stage, screen.t)) <= 500_000, query
        for slider in sliders:
            assert (np.diff(slider.values) > 0).all()
        for ends in itertools.product(*((0, len(slider.values) - 1) for slider in sliders)):
            screen.frame = dict(zip(screen.frame, ends, strict=True))
            assert screen.caption
            assert not re.search(r"\bnan\b|\binf\b|\{\{", screen.text), (query, screen.text)
            for panel in stage.panels:
                assert panel.alt
                assert {read(mark.color, screen.frame) for mark in panel.marks} <= set(COLORS)


def test_nonsense_in_the_url_gives_the_opening_screen(lesson):
    opening = Screen(lesson)
    names = [*opening.sliders, *(control.name for control in lesson.controls)]
    for nonsense in ("banana", "nan", "-1e99", ""):
        assert Screen(lesson, dict.fromkeys(names, nonsense)).text == opening.text


def test_the_prose_is_whole(lesson):
    t, facts = Text(lesson.folder), lesson.facts()
    for key in ("name", "title", "intro", "derivation", "conditions", "mistake", "reading"):
        assert t(key, **facts)
    assert t("title").endswith("?")
    assert lesson.sources


def test_it_asks_for_a_prediction_and_speaks_chinese(lesson):
    t = Text(lesson.folder, "zh")
    assert lesson.prediction in lesson.scenes
    assert "right" in t.names_under("predict.options")
    assert len(t.names_under("predict.options")) >= 3
    assert re.search("[\u4e00-\u9fff]", Screen(lesson, lesson.prediction, "zh").caption)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_prose_links_to_real_scenes_and_no_mark_is_left_raw(lesson, language):
    page = body(lesson.folder, language)
    assert set(re.findall(r'href=\\?"#scene-(\w+)', page)) <= set(lesson.scenes)
    assert not re.search(r'\]\(=|href=\\?"=|\*\*\w', re.sub(r"(?s)<(pre|code).*?</\1>", "", page))


def test_the_right_prediction_does_not_stand_out_by_hedging(lesson):
    t, absolute = Text(lesson.folder), r"(?i)\b(always|never|only|every|all|exactly|must|none)\b"
    options = {name: t(f"predict.options.{name}") for name in t.names_under("predict.options")}
    hedged = [name for name, text in options.items() if not re.search(absolute, text)]
    assert hedged != ["right"]
