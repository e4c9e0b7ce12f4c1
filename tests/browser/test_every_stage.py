"""Each page with a stage, in Chromium."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from lessons import catalog
from lessons.home import LAB
from lessons.kit.lesson import slug_of
from scripts.harness import NUMBERS, PHONE, STAGE, serve, visit
from tests.lessons.reading import Screen

CAPTION = '[data-testid="stage-caption"]'


@pytest.fixture(params=["home", *catalog.FOLDERS])
def lab(request):
    return LAB if request.param == "home" else catalog.lesson(request.param)


def link(lab):
    return "" if lab is LAB else slug_of(lab.folder)


def shows(page, screen):
    """Whether the browser shows exactly the words and numbers that Python computed."""
    cells = page.locator(f"{NUMBERS} tbody td").all_text_contents()
    expected = [cell for label, row in screen.rows for cell in (row if label else ["", *row])]
    return (cells, page.text_content(CAPTION)) == (expected, screen.caption)


def test_a_deep_link_on_a_cold_server_then_a_drag_then_the_copied_url(browser, lab):
    with serve() as cold, visit(browser, cold.url) as visitor:
        page = visitor.open(link(lab)).page
        assert shows(page, Screen(lab))
        before = page.inner_text(NUMBERS)
        track = page.locator(f'{STAGE} input[type="range"]').first.bounding_box()
        page.mouse.move(track["x"] + 0.5 * track["width"], track["y"] + track["height"] / 2)
        page.mouse.down()
        seen = {before}
        for share in (0.85, 0.6, 0.23):
            page.mouse.move(track["x"] + share * track["width"], track["y"] + 5, steps=3)
            page.evaluate("new Promise(requestAnimationFrame)")
            seen.add(page.inner_text(NUMBERS))
        assert len(seen) >= 3, "the numbers must change before the mouse is released"
        page.mouse.up()
        page.wait_for_function("location.search")
        dragged = Screen(lab, dict(parse_qsl(urlsplit(page.url).query)))
        assert shows(page, dragged)
        visitor.open(f"{link(lab)}?{urlsplit(page.url).query}")
        assert shows(page, dragged)
        assert visitor.errors == []


def test_every_scene_fits_a_projector_and_a_phone_at_both_ends_of_its_sliders(visitor, lab):
    names = [*Screen(lab).sliders, *(control.name for control in lab.controls)]
    page = visitor.open(f"{link(lab)}?" + "&".join(f"{name}=banana" for name in names)).page
    assert shows(page, Screen(lab))
    for index, scene in enumerate(lab.scenes):
        visitor.show_scene(index)
        assert shows(page, Screen(lab, dict(parse_qsl(urlsplit(page.url).query)))), scene
        assert page.locator('.rl-scenes [aria-pressed="true"]').count() == 1, scene
        assert visitor.layout_faults() == [], scene
        for slider in page.locator(f'{STAGE} input[type="range"]').all():
            for key in ("Home", "End"):
                slider.press(key)
                page.evaluate("new Promise(requestAnimationFrame)")
                assert visitor.layout_faults() == [], (scene, key)
    page.set_viewport_size(PHONE)
    for index, scene in enumerate(lab.scenes):
        visitor.show_scene(index)
        assert visitor.layout_faults() == [], (scene, "phone")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_scene_fits_in_presenter_mode(visitor, lab, language):
    page = visitor.open(f"{link(lab)}?present=1&lang={language}").page
    for index, scene in enumerate(lab.scenes):
        visitor.show_scene(index)
        assert visitor.layout_faults() == [], scene
    assert shows(page, Screen(lab, scene, language))
