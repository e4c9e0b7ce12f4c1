"""Dragging, adding and removing points."""

import json
import re
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lessons import catalog
from scripts.harness import NUMBERS, PHONE, PROJECTOR
from tests.lessons.reading import Screen

POINT = '[data-testid="stage-point"]'


def query_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_numbers_of_url(page, folder):
    """Gives the points that the URL holds."""
    screen = Screen(catalog.lab(folder), query_of(page))
    expect(page.locator(f"{NUMBERS} tbody td")).to_have_text(
        [cell for _, cells in screen.rows for cell in cells]
    )
    return screen.settings.points.pairs


def settled(visitor, folder):
    visitor.settle()
    return expect_numbers_of_url(visitor.page, folder)


def test_mouse_keyboard_and_reload(visitor):
    page = visitor.open("overfitting?penalty=lasso").page
    points, numbers = page.locator(POINT), page.locator(NUMBERS)
    (x, y), before = centre(points.nth(7)), numbers.text_content()
    axes = page.locator(".rl-axes").first.element_handle()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 5, y + 60, steps=4)
    expect(numbers).not_to_have_text(before)
    assert centre(points.nth(7)) == pytest.approx((x + 5, y + 60), abs=1)
    assert axes.evaluate("(node) => node.isConnected"), "the plot is updated in place"
    page.mouse.up()
    dragged = settled(visitor, "overfitting")
    assert len(dragged) == 15

    expect(points.nth(7)).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    hour, warmth = settled(visitor, "overfitting")[7]
    assert (hour, warmth) == pytest.approx((dragged[7][0] - 0.1, dragged[7][1] + 1))
    expect(points.nth(7)).to_have_accessible_name(f"Point 8: time {hour:g}, °C {warmth:g}")
    page.keyboard.press("Delete")
    assert settled(visitor, "overfitting")[7] == dragged[8]
    expect(points.nth(7)).to_be_focused()
    page.get_by_role("button", name="Add a point").press("Enter")
    assert settled(visitor, "overfitting")[-1][0] == 13
    page.mouse.click(x, y - 70)
    placed = settled(visitor, "overfitting")
    assert centre(points.nth(15)) == pytest.approx((x, y - 70), abs=1.5)

    page.locator('input[name="lam"]').press("End")
    page.wait_for_url(re.compile("lam=10"))
    assert settled(visitor, "overfitting") == placed, "the sliders are live again"
    page.reload()
    expect(points).to_have_count(16)
    assert settled(visitor, "overfitting") == placed
    page.locator('[data-focus="more"]').click()
    page.get_by_role("button", name="New sample").click()
    assert settled(visitor, "overfitting") == ()
    expect(points).to_have_count(15)


def test_touch_on_a_phone(visitor):
    page = visitor.page
    page.set_viewport_size(PHONE)
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(first, *rest):
        """A tap, or a flick that is as quick on a busy machine as on an idle one."""
        events = [("touchStart", [first]), *(("touchMove", [at]) for at in rest), ("touchEnd", [])]
        start = time.time()
        for k, (kind, spots) in enumerate(events):
            fingers = [{"x": x, "y": y} for x, y in spots]
            event = {"type": kind, "touchPoints": fingers, "timestamp": start + 0.01 * k}
            device.send("Input.dispatchTouchEvent", event)
        return settled(visitor, "home")

    points = visitor.open("").page.locator(POINT)
    assert centre(page.locator(".rl-start"))[1] < PHONE["height"]
    page.locator(".rl-panel").evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    assert points.first.bounding_box()["width"] >= 44
    x, y = centre(points.nth(7))  # its neighbours' buttons overlap it
    dragged = touch((x, y), (x, y + 30), (x, y + 60))
    assert centre(points.nth(7)) == pytest.approx((x, y + 60), abs=1)
    assert len(touch((x - 70, y - 60))) == 16
    touch(centre(points.nth(2)))
    left = touch(centre(page.locator('[data-focus="remove-point"]')))
    assert left[:14] == dragged[:2] + dragged[3:]


def test_a_slow_link_drops_frames_and_draws_the_last(visitor):
    page, held = visitor.open("").page, []
    page.wait_for_selector("rl-lab[data-fetched]")
    page.route(re.compile(r"/ask\b"), lambda route: held.append(route))

    def answer(count):
        """Lets the request through, once it has come and has proved to be the only one."""
        while len(held) < count:
            page.wait_for_timeout(10)
        page.evaluate("new Promise(requestAnimationFrame)")
        assert len(held) == count
        held[-1].continue_()
        return held[count - 1].request

    point = page.locator(POINT).nth(7)
    x, y = centre(point)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 80, steps=10)
    assert centre(point) == pytest.approx((x, y + 80), abs=1), "the point waits for nobody"
    page.mouse.up()
    first, last = answer(1), answer(2)
    assert (first.method, last.method) == ("POST", "POST")
    assert json.loads(last.post_data)["query"]["points"] == query_of(page)["points"]
    expect_numbers_of_url(page, "home")
    assert answer(3).method == "GET"
    settled(visitor, "home")
    assert len(held) == 3


def test_the_first_screen_and_a_released_link_to_it(visitor):
    page = visitor.open("").page
    for part in (".rl-panel", ".rl-start"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= PROJECTOR["height"]
    page.goto(f"{visitor.base}/?lam=16&lang=zh")
    page.wait_for_url(re.compile("/overfitting"))
    assert query_of(page) == {"lam": "16", "lang": "zh", "view": "diabetes"}
    expected = Screen(catalog.lesson("overfitting"), "real_data", "zh").caption
    expect(page.locator('[data-testid="stage-caption"]')).to_have_text(expected)
    page.go_back()
    expect(page.locator("rl-routes")).to_be_visible()
