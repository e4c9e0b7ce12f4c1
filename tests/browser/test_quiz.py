from playwright.sync_api import expect

from scripts.harness import PHONE, serve, visit


def test_the_answer_comes_only_after_an_attempt(browser):
    with serve() as cold, visit(browser, cold.url, viewport=PHONE) as visitor:
        page = visitor.open("quiz?topic=svd-shrinkage").page
        expect(page.get_by_role("button", name="Show a hint")).to_have_count(0)
        page.get_by_role("button", name="I don’t know").click()
        page.get_by_role("button", name="Show a hint").click()
        page.get_by_role("button", name="Show the worked answer").click()
        expect(page.get_by_text("When it holds")).to_be_visible()
        assert visitor.layout_faults() == visitor.errors == []
