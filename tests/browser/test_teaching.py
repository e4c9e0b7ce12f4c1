"""The 90-minute plan on a projector, and the summary on paper and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from lessons.kit import Text
from regcore.messages import LANGUAGES
from scripts.harness import PHONE
from tests.test_teaching import PLANS, SINGLE, scene_links, scene_of


def test_each_link_of_the_90_minute_plan_lights_its_scene(visitor):
    for link in scene_links(PLANS[SINGLE]):
        lesson, scene, veiled = scene_of(link)
        page = visitor.open(link).page
        if veiled:
            expect(page.locator(".rl-veil")).to_be_visible()
            page.keyboard.press("PageDown")
            visitor.settle()
        lit = page.locator('.rl-scenes [aria-pressed="true"]')
        expect(lit).to_have_text(Text(lesson.folder)(f"scenes.{scene}"))
        assert visitor.layout_faults() == [], link


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_summary_fits_one_side_of_paper_and_a_phone(visitor, language):
    page = visitor.open(f"summary?lang={language}").page
    expect(page.locator(".rl-glossary li").last).to_be_visible()
    expect(page.locator(".rl-reference .katex").last).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert not re.search(r"[$*\\]", page.locator(".rl-sheet").inner_text())

    def sides(paper):
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    assert (sides("A4"), sides("Letter")) == (1, 1)
    assert sides("A5") > 1  # so what does not fit is carried over, not cut off
    page.set_viewport_size(PHONE)
    visitor.settle()
    assert visitor.layout_faults() == []
    ends = page.locator(".rl-sheet td").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect().left + cell.scrollWidth)"
    )
    assert max(ends) <= PHONE["width"]


def test_the_summary_prints_black_on_white_in_dark_mode(visitor):
    visitor.page.emulate_media(color_scheme="dark")
    page = visitor.open("summary").page
    expect(page.locator(".rl-sheet")).to_have_css("color", "rgb(242, 244, 248)")
    page.emulate_media(media="print")
    expect(page.locator(".stApp")).to_have_css("background-color", "rgb(255, 255, 255)")
    for words in ("h1", ".rl-sheet h2", ".rl-sheet a", ".rl-sheet code", ".rl-sheet .katex"):
        expect(page.locator(words).first).to_have_css("color", "rgb(0, 0, 0)")
