import inspect

from playwright.sync_api import expect

from regcore.exercises import starter
from scripts.harness import NUMBERS, PHONE


def test_download_then_unfold_a_solution_then_compare(visitor):
    page = visitor.open("exercises").page
    with page.expect_download() as started:
        page.get_by_role("link", name="Download my_solution.py").click()
    assert started.value.suggested_filename == "my_solution.py"
    assert started.value.path().read_text("utf-8") == inspect.getsource(starter)
    expect(page.get_by_role("link", name="Lesson:")).to_have_count(4)

    solution = page.locator("code", has_text="np.linalg.solve")
    expect(solution).to_be_hidden()
    page.locator("summary", has_text="Ridge").click()
    expect(solution).to_be_visible()

    expect(page.locator("#check .rl-copy")).to_have_text(["Copy", "Copy"])

    before = page.inner_text(NUMBERS)
    visitor.show_scene(2)
    assert page.inner_text(NUMBERS) != before
    expect(page.locator("code", has_text="from my_solution")).to_contain_text("truth = 100,")


def test_the_page_fits_a_phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    page = visitor.open("exercises").page
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
