"""Clicks that arrive while something else is going on."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lessons import catalog
from lessons.kit import Text
from scripts.harness import NUMBERS, PHONE, ROOT, STAGE, serve, visit
from tests.lessons.reading import Screen

SLIDER, CAPTION = f'{STAGE} input[type="range"]', '[data-testid="stage-caption"]'
PRESSED = '.rl-scenes [aria-pressed="true"]'


def query(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def expect_its_link(page, folder):
    expect(page.locator(CAPTION)).to_have_text(Screen(catalog.lesson(folder), query(page)).caption)


def hold_replies(page):
    """Returns a function that lets them through, the latest first."""
    page.wait_for_selector("rl-lab[data-fetched]")
    held = []
    page.route("**/ask?*", lambda route: held.append(route))

    def release(count):
        while len(held) < count:
            page.wait_for_timeout(20)
        for route in reversed(held):
            route.continue_()
        expect(page.locator(STAGE)).to_have_attribute("aria-busy", "false")

    return release


def test_clicks_during_a_solve_all_count_and_only_the_latest_reply_is_drawn(visitor):
    page = visitor.open("fused-lasso?view=validated&seed=10").page
    release = hold_replies(page)
    page.locator(f"{STAGE} summary").click()
    for name in ("seed", "shuffled", "seed"):
        page.locator(f'[data-focus="{name}"]').dispatch_event("click")
    release(3)
    assert query(page) == {"view": "validated", "seed": "12", "shuffled": "1"}
    expect_its_link(page, "fused_lasso")


@pytest.mark.parametrize("handle", [SLIDER, "[data-drag]"])
def test_a_drag_carries_on_through_new_frames(visitor, handle):
    page = visitor.open("svd-shrinkage?story=0").page
    release = hold_replies(page)
    page.get_by_role("button", name="0.99").click()
    box = page.locator(handle).last.bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.down()
    release(1)
    page.mouse.move(box["x"] + box["width"] + 20, y, steps=4)
    page.mouse.up()
    assert query(page) == {"correlation": "0.99", "lam": "1000"}
    expect_its_link(page, "svd_shrinkage")


def test_play_carries_on_through_new_frames_and_share_links_to_the_present_frame(visitor):
    page = visitor.open("coordinate-descent?correlation=0.999&update=0").page
    page.get_by_role("button", name="Play").click()
    page.locator(f"{STAGE} summary").click()
    page.locator('[data-focus="solver"]').select_option(index=1)
    visitor.settle()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.locator(SLIDER).first).not_to_have_value("0")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog").locator("pre")).to_contain_text("update=")
    assert "update=0" not in page.get_by_role("dialog").inner_text()


def test_a_value_out_of_reach_moves_to_the_nearest_on_screen_and_in_the_link(visitor):
    page = visitor.open("time-folds?lam=320").page
    page.locator(f"{STAGE} summary").click()
    assert (
        page.locator(".rl-more > div").bounding_box()["y"]
        < page.locator(NUMBERS).bounding_box()["y"] - 80
    )
    page.locator(STAGE).get_by_role("button", name="lasso").click()
    visitor.settle()
    largest = Screen(catalog.lesson("time_folds"), {"penalty": "lasso", "lam": "max"}).sliders[
        "lam"
    ]
    assert float(query(page)["lam"]) == largest
    expect_its_link(page, "time_folds")


def test_every_press_of_esc_and_of_the_language_counts(visitor):
    page = visitor.open("svd-shrinkage?lam=2").page
    page.get_by_role("button", name="Present").click()
    page.locator(f"{STAGE} summary").click()
    page.keyboard.press("Escape")
    assert query(page) == {"lam": "2", "present": "1"}
    page.keyboard.press("Escape")
    assert query(page) == {"lam": "2"}
    page.get_by_role("button", name="Shrinkage").click()
    page.get_by_role("menuitem", name=Text("priors")("name")).click()
    expect(page.get_by_role("menuitem")).to_have_count(0)
    for presses, language in ((1, "zh"), (1, "en"), (3, "zh")):
        for _ in range(presses):
            page.locator('[data-name="language"]').dispatch_event("click")
        expect(page.locator("h1")).to_have_text(Text("priors", language)("title"))
    page.go_back()
    expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "2")


def test_the_clicker_goes_on_from_a_linked_scene_whose_slider_has_moved(visitor):
    page = visitor.open("svd-shrinkage?correlation=0&lam=1&present=1").page
    page.locator(SLIDER).press("ArrowRight")
    page.keyboard.press("PageDown")
    expect(page.locator(PRESSED)).to_have_text("Predict first")


def test_page_down_scrolls_a_page_that_has_no_scenes(visitor):
    page = visitor.open("summary?present=1").page
    page.keyboard.press("PageDown")
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 100")
    assert "/summary" in page.url


def test_on_a_phone_the_menu_can_be_closed_and_closes_after_a_choice(visitor):
    visitor.page.set_viewport_size(PHONE)
    page = visitor.open("svd-shrinkage?lang=zh").page
    for way_out in (
        page.get_by_test_id("stSidebarCollapseButton").locator("button"),
        page.get_by_test_id("stSidebarNavLink").first,
    ):
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_test_id("stSidebarHeader").hover()
        way_out.click()
        expect(page.locator(".rl-toolbar")).to_be_visible()
    expect(page.locator("h1")).to_have_text(Text("home", "zh")("title"))


def test_under_a_prefix_and_with_no_clipboard_api(browser):
    prefixed = serve(ROOT / "app.py", None, "--server.baseUrlPath=class/lab")
    with prefixed as server, visit(browser, f"{server.url}/class/lab") as visitor:
        page = visitor.page
        page.add_init_script("delete Navigator.prototype.clipboard")
        visitor.open("").page.locator(".rl-next").click()
        page.wait_for_url("**/class/lab/*")
        expect(page.locator("h1")).to_have_text(Text(catalog.FOLDERS[0])("title"))
        page.get_by_role("button", name="Share").click()
        page.get_by_role("dialog").get_by_role("button", name="Copy").click()
        page.keyboard.press("Escape")
        page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        page.keyboard.press("ControlOrMeta+V")
        assert page.evaluate("document.activeElement.value").strip() == page.url
        assert visitor.errors == []
