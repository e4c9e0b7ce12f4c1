"""Each page with a stage, in Chromium."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from lessons import catalog
from lessons.home import LAB
from lessons.kit.lesson import slug_of
from scripts.harness import NUMBERS, PHONE, PROJECTOR, STAGE, serve, visit
from scripts.walking.screens import differences, expected, seen
from tests.lessons.reading import Screen

SLIDERS = f'{STAGE} input[type="range"]'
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


def test_the_page_on_a_cold_server(browser, lab):
    """One visit for all the checks, because loading Streamlit costs more than any of them."""
    with serve() as cold, visit(browser, cold.url) as visitor:
        names = [*Screen(lab).sliders, *(control.name for control in lab.controls)]
        page = visitor.open(f"{link(lab)}?" + "&".join(f"{name}=banana" for name in names)).page
        assert shows(page, Screen(lab)), "nonsense must fall back to the defaults"
        check_a_drag_and_its_copied_url(visitor, lab)
        check_every_scene(visitor, lab, slider_ends=True)
        check_every_step(visitor, lab)
        page.set_viewport_size(PHONE)
        check_every_scene(visitor, lab)
        check_every_step(visitor, lab)
        page.set_viewport_size(PROJECTOR)
        for button, mode, language in (
            ("present", "present=1", "en"),
            ("language", "lang=zh", "zh"),
        ):
            page.locator(f'[data-name="{button}"]').click()
            page.wait_for_url(re.compile(mode))
            visitor.settle()
            check_every_scene(visitor, lab, language)
        check_every_step(visitor, lab)
        assert visitor.errors == []


def screen_of_url(page, lab, language="en"):
    return Screen(lab, dict(parse_qsl(urlsplit(page.url).query)), language)


def check_a_drag_and_its_copied_url(visitor, lab):
    page, opened = visitor.page, visitor.page.url
    track, seen = page.locator(SLIDERS).first.bounding_box(), {page.inner_text(NUMBERS)}
    page.mouse.move(track["x"] + 0.5 * track["width"], track["y"] + track["height"] / 2)
    page.mouse.down()
    for share in (0.85, 0.6, 0.23):
        page.mouse.move(track["x"] + share * track["width"], track["y"] + 5, steps=3)
        page.evaluate("new Promise(requestAnimationFrame)")
        seen.add(page.inner_text(NUMBERS))
    assert len(seen) >= 3, "the numbers must change before the mouse is released"
    page.mouse.up()
    page.wait_for_url(lambda url: url != opened)
    dragged = screen_of_url(page, lab)
    assert shows(page, dragged)
    assert shows(visitor.open(f"{link(lab)}?{urlsplit(page.url).query}").page, dragged)


def check_every_scene(visitor, lab, language="en", slider_ends=False):
    page = visitor.page
    for index, scene in enumerate(lab.scenes):
        visitor.show_scene(index)
        where = scene, page.url, page.viewport_size
        assert shows(page, screen_of_url(page, lab, language)), where
        assert page.locator('.rl-scenes [aria-pressed="true"]').count() == 1, where
        assert visitor.layout_faults() == [], where
        for slider in page.locator(SLIDERS).all() if slider_ends else ():
            for key in ("Home", "End"):
                slider.press(key)
                page.evaluate("new Promise(requestAnimationFrame)")
                assert visitor.layout_faults() == [], (*where, key)


def check_every_step(visitor, lab):
    page = visitor.page
    for index in range(len(lab.story)):
        page.locator('[data-focus="next"]' if index else ".rl-retell").click()
        page.wait_for_selector('rl-lab[aria-busy="false"]')
        page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        assert differences(expected(page.url, "en"), seen(page) | {"busy": False}) == []
        assert visitor.layout_faults() == [], (page.url, page.viewport_size)
