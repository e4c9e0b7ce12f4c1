"""The converter and the stage each keep their own settings in one URL."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from scripts.harness import PHONE, STAGE

ANSWER = 'rl-converter [data-part="answer"]'


def address(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def field(page, name):
    return page.locator(f'rl-converter [name="{name}"]')


def test_reload_and_back_keep_the_converter_and_the_stage(visitor):
    page = visitor.open("conventions?view=rows&copies=5&y_sd=3").page
    expect(page.locator(ANSWER)).to_contain_text("alpha=8")
    field(page, "n").fill("200")
    visitor.show_scene(2)
    field(page, "value").fill("0.2")
    kept = {"library": "lasso", "lam": "0.05", "n": "200", "y_sd": "3", "value": "0.2"}

    def leave_and_return():
        page.locator(".rl-next").click()
        expect(page.locator(ANSWER)).to_have_count(0)
        page.go_back()

    for step in (visitor.settle, leave_and_return, page.reload):
        step()
        expect(page.locator(ANSWER)).to_contain_text("alpha=40")
        expect(field(page, "n")).to_have_value("200")
        expect(page.locator(STAGE)).to_contain_text("1.37262710")
        assert address(page) == kept


def test_a_visitor_jumps_to_the_converter_and_converts_a_tiny_alpha(visitor):
    page = visitor.open("conventions?story=0").page
    page.locator(".rl-intro a").click()
    expect(field(page, "from")).to_be_in_viewport()
    field(page, "from").select_option("sklearn.Lasso")
    expect(page.locator(ANSWER)).to_contain_text("lam=0.1, l1_ratio=1")
    expect(field(page, "mix")).to_be_disabled()
    field(page, "to").select_option("SSE")
    field(page, "value").fill("0.0000125")
    expect(page.locator(ANSWER)).to_contain_text("L=0.002, m=1")
    converted = {"from": "sklearn.Lasso", "to": "SSE", "value": "0.0000125"}
    assert address(page) == {"story": "0", **converted}


def test_replies_leave_typing_alone_and_only_the_latest_is_drawn(visitor):
    page, held = visitor.open("conventions?story=0").page, []
    rows = field(page, "n")
    page.route("**/ask", lambda route: held.append(route), times=1)
    with page.expect_request("**/ask"):
        rows.fill("7")
    page.keyboard.type("0.5")
    expect(page.locator(ANSWER)).to_contain_text("so 71 is used")
    held[0].continue_()
    visitor.settle()
    expect(page.locator(ANSWER)).to_contain_text("alpha=7.1")
    expect(rows).to_be_focused()
    expect(rows).to_have_value("70.5")
    rows.blur()
    expect(rows).to_have_value("71")


def test_a_link_converts_from_another_library_on_a_phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    page = visitor.open("conventions?from=glmnet.gaussian&to=regcore&value=2&y_sd=4").page
    expect(page.locator(ANSWER)).to_contain_text("lam=0.5, l1_ratio=0")
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
