"""A short pass in the two engines that Playwright cannot drive here."""

import os
import shutil
import time

import pytest

from scripts import other_browsers
from scripts.walking.screens import SEEN, differences, expected, query_of

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run", "xauth"]}
NOTE = '[data-testid="note"]'


@pytest.fixture(params=PROGRAMS)
def driver(request):
    if missing := [name for name in PROGRAMS[request.param] if not shutil.which(name)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"not on PATH: {', '.join(missing)}")
    with getattr(other_browsers, request.param)() as started:
        yield started


def screen(driver, changed_from=None):
    """Waits until the link has changed, and the screen is what it opens."""
    deadline = time.monotonic() + 60
    while True:
        found = driver.evaluate(SEEN)
        faults = differences(expected(found["link"], "en"), found)
        if changed_from and found["link"] == changed_from["link"]:
            faults.append("the link did not change")
        if not faults:
            return found
        assert time.monotonic() < deadline, faults
        time.sleep(0.05)


def test_a_lesson_works(driver, server):
    driver.send("url", {"url": f"{server.url}/svd-shrinkage?story=0"})
    opened = screen(driver)
    colours = driver.evaluate(
        """() => [...document.querySelectorAll('.rl-plot path[style*="color"]')]
            .map((path) => getComputedStyle(path).color.match(/\\d+/g).slice(0, 3).map(Number))"""
    )
    assert len({tuple(rgb) for rgb in colours if max(rgb) - min(rgb) > 60}) >= 2

    driver.drag('rl-lab [type="range"]', (0.3, 0.5), (0.6, 0.5), (0.9, 0.5))
    slid = screen(driver, opened)
    assert slid["numbers"] != opened["numbers"]

    driver.drag("rl-lab svg[data-drag]", (0.7, 0.2), (0.5, 0.6), (0.3, 0.98), (0.35, 1.1))
    dragged = screen(driver, slid)
    assert dragged["sliders"] != slid["sliders"]
    assert driver.evaluate("() => String(getSelection())") == ""

    driver.click(".rl-scene:nth-last-child(2)")
    scene = screen(driver, dragged)
    driver.wait_for(
        "() => document.querySelector('.rl-scene:nth-last-child(2)[aria-pressed=true]')"
    )

    driver.click('.rl-toolbar [data-name="language"]')
    chinese = screen(driver, scene)
    assert query_of(chinese["link"]) == query_of(scene["link"]) | {"lang": "zh"}

    driver.click(NOTE)
    driver.type("ridge shrinks")
    driver.send("refresh", {})
    assert screen(driver)["numbers"] == chinese["numbers"]
    driver.wait_for("(note) => document.querySelector(note)?.value === 'ridge shrinks'", NOTE)
