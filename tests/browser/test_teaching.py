"""The 90-minute plan on a projector, and the summary on paper and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from lessons.kit import Text
from lessons.kit.text import LANGUAGES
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
    expect(page.locator(".st-key-glossary li").last).to_be_visible()
    expect(page.locator(".st-key-conversions .katex").last).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert not re.search(r"[$*\\]", page.locator(".st-key-sheet").inner_text())

    def sides(paper):
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    assert (sides("A4"), sides("Letter")) == (1, 1)
    assert sides("A5") > 1  # so what does not fit is carried over, not cut off
    page.set_viewport_size(PHONE)
    visitor.settle()
    assert visitor.layout_faults() == []
    ends = page.locator(".st-key-sheet td").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect().left + cell.scrollWidth)"
    )
    assert max(ends) <= PHONE["width"]
