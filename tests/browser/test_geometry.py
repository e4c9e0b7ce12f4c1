"""Dragging in the geometry lesson's own plots."""

import pytest
from playwright.sync_api import expect

from lessons.geometry import LESSON
from tests.lessons.reading import Screen

SLIDER = 'input[type="range"]'
CAPTION = '[data-testid="stage-caption"]'


def move(page, plot, x, y):
    box = plot.bounding_box()
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)


@pytest.mark.parametrize("panel", [0, 1])
def test_the_least_squares_point_follows_the_pointer_before_it_lifts(visitor, panel):
    page = visitor.open("geometry?story=0").page
    plot, sliders = page.locator(".rl-plot > svg").nth(panel), page.locator(SLIDER)
    expect(page.locator(CAPTION)).to_contain_text("at a corner")
    move(page, plot, 0.5, 0.5)
    page.mouse.down()
    move(page, plot, 0.01, 0.01)
    expect(sliders.first).to_have_attribute("aria-valuetext", "−3.00")
    expect(sliders.last).to_have_attribute("aria-valuetext", "3.00")
    expect(page.locator(CAPTION)).to_have_text(Screen(LESSON, {"b1": -3, "b2": 3}).caption)
    page.mouse.up()
    page.wait_for_function("location.search.includes('b1=-3') && location.search.includes('b2=3')")


def test_lam_follows_the_pointer_along_the_budget_curve(visitor):
    page = visitor.open("geometry?view=lam").page
    plot = page.locator(".rl-plot > svg").last
    move(page, plot, 0.5, 0.5)
    page.mouse.down()
    move(page, plot, 0.999, 0.5)
    expect(page.locator(CAPTION)).to_contain_text("both coefficients are exactly zero")
    page.mouse.up()
