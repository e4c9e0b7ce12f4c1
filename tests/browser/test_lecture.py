"""Presenting, predicting, sharing and switching language."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lessons import catalog
from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.svd_shrinkage import LESSON
from scripts.harness import NUMBERS, STAGE, visit
from tests.lessons.reading import Screen

SLIDER, CAPTION = 'input[type="range"]', '[data-testid="stage-caption"]'
PRESSED = '.rl-scenes [aria-pressed="true"]'
ENGLISH, CHINESE = Text("svd_shrinkage"), Text("svd_shrinkage", "zh")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def test_a_clicker_steps_through_prediction_and_scenes_and_on_to_the_next_lesson(visitor):
    page = visitor.open("svd-shrinkage?story=0").page
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_text("Step by step")).to_be_hidden()
    expect(page.locator('[data-testid="stHeader"]')).to_be_hidden()
    page.locator(SLIDER).focus()
    for scene in LESSON.scenes:
        page.keyboard.press("PageDown")
        if scene == LESSON.prediction:
            expect(page.locator(".rl-veil")).to_be_visible()
            visitor.settle()
            page.keyboard.press("PageDown")
        expect(page.locator(PRESSED)).to_have_text(ENGLISH(f"scenes.{scene}"))
        visitor.settle()
    page.keyboard.press("PageDown")
    following = catalog.FOLDERS[catalog.FOLDERS.index("svd_shrinkage") + 1]
    page.wait_for_url(f"**/{slug_of(following)}?present=1")
    expect(page.locator("h1")).to_have_text(Text(following)("title"))
    visitor.settle()
    page.keyboard.press("PageUp")
    expect(page.locator(PRESSED)).to_have_text(ENGLISH(f"scenes.{scene}"))
    page.keyboard.press("Escape")
    expect(page.get_by_text("Step by step")).to_be_visible()
    page.wait_for_url(lambda url: "present" not in url)


def test_the_stage_fills_a_large_screen(visitor):
    visitor.page.set_viewport_size({"width": 1920, "height": 1080})
    page = visitor.open("svd-shrinkage?present=1").page
    box = page.locator(STAGE).bounding_box()
    assert box["width"] > 1850
    assert 1050 < box["y"] + box["height"] <= 1080
    assert (
        page.evaluate("parseFloat(getComputedStyle(document.querySelector('.rl-plot')).fontSize)")
        > 24
    )


def test_the_result_is_hidden_until_the_reader_commits_skips_or_explores(visitor):
    page = visitor.open("svd-shrinkage?story=0").page
    page.get_by_role("button", name="Predict first").click()
    visitor.open(f"svd-shrinkage?{urlsplit(page.url).query}")
    expect(page.locator(NUMBERS)).to_be_hidden()
    page.get_by_role("button", name="only fall steadily").click()
    expect(page.locator(".rl-verdict")).to_contain_text("Not quite")
    expect(page.locator(CAPTION)).to_have_text(Screen(LESSON, LESSON.prediction).caption)
    for way_out in (
        page.get_by_role("button", name="Skip").click,
        lambda: page.locator(SLIDER).press("End"),
    ):
        page.get_by_role("button", name="Predict first").click()
        expect(page.locator(NUMBERS)).to_be_hidden()
        way_out()
        expect(page.locator(NUMBERS)).to_be_visible()


def test_sharing_shows_the_link_and_its_code(visitor):
    page = visitor.open("svd-shrinkage?lam=2&present=1").page
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog").locator("code").first).to_have_text(
        f"{visitor.base}/svd-shrinkage?lam=2"
    )
    expect(page.get_by_alt_text("QR code")).to_be_visible()


@pytest.mark.parametrize("locale", ["zh-CN", "de-DE"])
def test_the_first_visit_follows_the_browser_and_switching_keeps_the_state(browser, server, locale):
    first, second = (CHINESE, ENGLISH) if locale == "zh-CN" else (ENGLISH, CHINESE)
    with visit(browser, server.url, locale=locale) as visitor:
        page = visitor.open("svd-shrinkage?lam=5").page
        expect(page.locator("h1")).to_have_text(first("title"))
        visitor.show_scene(2)
        page.locator('[data-name="language"]').click()
        expect(page.locator(CAPTION)).to_have_text(
            Screen(LESSON, "sign_changes", second.language).caption
        )
        page.wait_for_url(lambda url: "lang=" in url)
        assert query(page) == LESSON.scene_query("sign_changes") | {"lang": second.language}
        page.locator(".rl-previous").click()
        expect(page.locator("h1")).to_have_text(Text("conventions", second.language)("title"))
        page.wait_for_url(f"**/conventions?lang={second.language}&story=1")
        expect(visitor.open("svd-shrinkage?story=0").page.locator("h1")).to_have_text(
            second("title")
        )
        expect(
            visitor.open(f"svd-shrinkage?lang={first.language}").page.locator("h1")
        ).to_have_text(first("title"))
        assert visitor.errors == []
