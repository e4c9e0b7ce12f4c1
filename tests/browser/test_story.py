"""A newcomer's way in: routes, stories and the glossary."""

import pytest
from playwright.sync_api import expect

from lessons import catalog
from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.svd_shrinkage import LESSON
from scripts.harness import NUMBERS, PHONE, visit

STORY, SLIDER = '[data-testid="story"]', 'input[type="range"]'
STEPS = len(LESSON.story)


@pytest.mark.parametrize(
    ("query", "told"),
    [("", True), ("?lang=zh", True), ("?lam=2", False), ("?present=1", False), ("?story=0", False)],
)
def test_only_a_link_without_settings_opens_the_story(visitor, query, told):
    page = visitor.open(f"svd-shrinkage{query}").page
    expect(page.locator(STORY)).to_be_visible(visible=told)
    expect(page.locator(".rl-scene").first).to_be_visible(visible=not told)


def test_a_step_and_its_slider_outlast_a_reload_and_leaving_keeps_the_settings(visitor):
    number = next(k for k, step in enumerate(LESSON.story.values(), 1) if "lam" in step.controls)
    page = visitor.open(f"svd-shrinkage?story={number}").page
    page.locator(SLIDER).press("End")
    page.reload()
    expect(page.locator(STORY)).to_contain_text(f"Step {number} of {STEPS}")
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "1000")
    page.get_by_role("button", name="Explore freely").click()
    expect(page.locator(NUMBERS)).to_contain_text("condition number")
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "1000")
    assert "story" not in page.url


def test_the_clicker_follows_the_story_into_the_next_lesson_and_back(visitor):
    page = visitor.open("svd-shrinkage").page
    page.get_by_role("button", name="Present").click()
    for _ in range(STEPS):
        page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_have_text(Text("priors")("title"))
    expect(page.locator(STORY)).to_contain_text("Step 1 of")
    page.keyboard.press("PageUp")
    expect(page.locator("h1")).to_have_text(Text("svd_shrinkage")("title"))
    expect(page.locator(STORY)).to_contain_text(f"Step {STEPS} of {STEPS}")


def test_next_follows_the_chosen_route_and_home_offers_to_continue(visitor):
    page = visitor.open("").page
    expect(page.locator(".rl-continue")).to_be_hidden()
    expect(page.get_by_role("radio", name="New to this")).to_be_checked()
    page.get_by_role("link", name="Start").click()
    for folder in catalog.ROUTES["new"][:2]:
        expect(page.locator("h1")).to_have_text(Text(folder)("title"))
        visitor.settle()
        page.locator(".rl-dots button").last.click()
        page.get_by_role("button", name="Next lesson").click()
    expect(page.locator("h1")).to_have_text(Text(third := catalog.ROUTES["new"][2])("title"))
    visitor.settle()
    page.get_by_role("button", name="Next", exact=True).click()
    visitor.open("").page.get_by_role("link", name="Continue").click()
    page.wait_for_url(f"**/{slug_of(third)}?story=2")


def test_review_asks_first_about_a_lesson_that_was_visited(visitor):
    visitor.open("quiz").open("priors")
    page = visitor.open("quiz").page
    for _ in range(3):
        card = page.get_by_test_id("question")
        expect(card).to_contain_text(Text("priors")("name"))
        key = card.get_attribute("data-key")
        page.get_by_role("button", name="Skip").click()
        expect(card).not_to_have_attribute("data-key", key)


def test_a_glossary_entry_opens_by_hover_keyboard_and_tap(browser, server, visitor):
    page = visitor.open("svd-shrinkage?lam=1").page
    term, entry = page.locator("#derivation .rl-term").first, page.get_by_role("tooltip")
    for opening, closing in (
        (term.hover, lambda: page.mouse.move(0, 0)),
        (term.focus, lambda: page.keyboard.press("Escape")),
    ):
        opening()
        expect(entry).to_have_text(term.get_attribute("data-meaning"))
        closing()
        expect(entry).to_have_count(0)
    with visit(browser, server.url, viewport=PHONE, has_touch=True, is_mobile=True) as phone:
        phone.open("svd-shrinkage?lam=1").page.locator("#derivation .rl-term").first.tap()
        expect(phone.page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)


def test_prose_brings_its_scene_into_view(visitor):
    page = visitor.open("svd-shrinkage").page
    link = page.locator('.rl-below a[href^="#scene-"]').first
    label = Text("svd_shrinkage")(f"scenes.{link.get_attribute('href').removeprefix('#scene-')}")
    link.click()
    expect(page.locator('.rl-scenes [aria-pressed="true"]')).to_have_text(label)
    expect(page.locator(".rl-plot").first).to_be_in_viewport()
