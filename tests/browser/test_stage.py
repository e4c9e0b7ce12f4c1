"""How the stage behaves, tried on one lesson."""

from playwright.sync_api import expect

from scripts.harness import NUMBERS, PHONE, visit

SLIDER = 'input[type="range"]'


def test_the_keyboard_moves_the_slider_and_the_snippet_follows(visitor):
    page = visitor.open("svd-shrinkage?lam=0.1").page
    page.locator(SLIDER).press("ArrowRight")
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "0.11")
    page.get_by_text("Reproduce these numbers").click()
    expect(page.locator("#snippet code")).to_contain_text("len(y), 0.11")
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "0.11")


def test_a_finger_moves_the_numbers_before_it_lifts(browser, server):
    with visit(browser, server.url, viewport=PHONE, has_touch=True, is_mobile=True) as visitor:
        page = visitor.open("svd-shrinkage?lam=0").page
        before, track = page.text_content(NUMBERS), page.locator(SLIDER).bounding_box()
        device = page.context.new_cdp_session(page)
        for kind, x in (("touchStart", 8), ("touchMove", 60), ("touchMove", 200)):
            point = {"x": track["x"] + x, "y": track["y"] + track["height"] / 2}
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        expect(page.locator(NUMBERS)).not_to_have_text(before)


def test_dragging_in_the_plot_moves_the_slider(visitor):
    page = visitor.open("svd-shrinkage?lam=0").page
    plot = page.locator(".rl-plot > svg").last
    plot.click(position={"x": plot.bounding_box()["width"] - 2, "y": 100})
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "1000")


def test_a_control_keeps_the_slider_and_the_focus_and_reset_clears_the_url(visitor):
    page = visitor.open("svd-shrinkage?lam=2&other=kept").page
    steps = page.evaluate("history.length")
    page.get_by_role("button", name="0.99").click()
    visitor.settle()
    assert page.url.endswith("?lam=2&other=kept&correlation=0.99")
    expect(page.get_by_role("button", name="0.99")).to_be_focused()
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "2")
    page.get_by_role("button", name="Reset").click()
    visitor.settle()
    assert page.url.endswith("?other=kept&story=0")
    expect(page.get_by_role("button", name="0.9", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    assert page.evaluate("history.length") == steps


def test_back_returns_to_the_screen_that_was_left(visitor):
    page = visitor.open("svd-shrinkage?lam=5").page
    visitor.show_scene(2)
    left = page.text_content(NUMBERS)
    page.locator(".rl-next").click()
    page.wait_for_url(lambda url: "svd-shrinkage" not in url)
    visitor.settle()
    assert "data=" not in page.url
    page.go_back()
    expect(page.locator(NUMBERS)).to_have_text(left)


def test_play_pause_and_step(visitor):
    page = visitor.open("coordinate-descent?story=0").page
    slider = page.locator(SLIDER).first
    slider.press("Home")
    page.get_by_role("button", name="One step forward").click()
    expect(slider).to_have_value("1")
    page.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value("1")
    page.get_by_role("button", name="Pause").click()
    page.wait_for_timeout(100)
    paused = int(slider.input_value())
    page.wait_for_timeout(700)
    page.get_by_role("button", name="One step back").click()
    expect(slider).to_have_value(str(paused - 1))
