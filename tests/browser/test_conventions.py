"""The converter and the stage each keep their own settings in one URL."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import STAGE


def address(visitor):
    return dict(parse_qsl(urlsplit(visitor.page.evaluate("location.href")).query))


def answer(visitor):
    return visitor.page.locator(".st-key-converter")


def type_rows(visitor):
    field = visitor.page.locator(".st-key-n input")
    field.fill("200")
    field.press("Enter")
    visitor.page.wait_for_function("location.search.includes('n=200')")
    visitor.settle()


def choose_lasso_scene(visitor):
    visitor.show_scene(2)
    expect(visitor.page.locator(STAGE)).to_contain_text("1.37262710")


def test_it_opens_on_the_worked_example(visitor):
    visitor.open("conventions")
    expect(answer(visitor)).to_contain_text("Ridge(alpha=8)")
    assert not visitor.errors


@pytest.mark.parametrize("link", ["", "?view=rows&copies=5&y_sd=3"])
@pytest.mark.parametrize(
    "steps", [(type_rows, choose_lasso_scene), (choose_lasso_scene, type_rows)]
)
def test_the_url_keeps_both_in_either_order(visitor, link, steps):
    visitor.open(f"conventions{link}")
    for step in steps:
        step(visitor)
    query = address(visitor)
    assert float(query.pop("y_sd", 2)) == (3 if link else 2)
    assert query == {"library": "lasso", "lam": "0.05", "n": "200"}

    visitor.open(f"conventions?{urlsplit(visitor.page.url).query}")
    expect(answer(visitor)).to_contain_text("Ridge(alpha=20)")
    expect(visitor.page.locator(STAGE)).to_contain_text("1.37262710")
    assert not visitor.errors


def test_a_link_converts_from_another_library(visitor):
    visitor.open("conventions?from=glmnet.gaussian&to=regcore&value=2&y_sd=4")
    expect(answer(visitor)).to_contain_text("lam=0.5, l1_ratio=0")


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("from=banana&value=nan&mix=7&n=-3&y_sd=0", "Ridge(alpha=8)"),
        ("from=sklearn.LogisticRegression&value=0", "cannot be zero"),
        ("from=sklearn.Lasso", "fits ridge only"),
    ],
)
def test_an_impossible_setting_is_explained_or_ignored(visitor, query, shown):
    visitor.open(f"conventions?{query}")
    expect(answer(visitor)).to_contain_text(shown)
    expect(visitor.page.locator(STAGE)).to_be_visible()
    assert not visitor.errors


def test_a_visitor_jumps_to_the_converter_and_converts_a_tiny_alpha(visitor):
    page = visitor.open("conventions").page
    choose_lasso_scene(visitor)
    page.locator(".st-key-intro a").click()
    expect(page.locator(".st-key-from")).to_be_in_viewport()
    page.locator(".st-key-from input").click()
    page.get_by_role("option", name="sklearn.Lasso").click()
    expect(answer(visitor)).to_contain_text("fits ridge only")
    page.locator(".st-key-to input").click()
    page.get_by_role("option", name="SSE", exact=True).click()
    expect(answer(visitor)).to_contain_text("L=16, m=1")
    page.locator(".st-key-value input").fill("0.0000125")
    page.keyboard.press("Enter")
    expect(answer(visitor)).to_contain_text("L=0.002, m=1")
    query = address(visitor)
    assert float(query.pop("value")) == 0.0000125
    assert query == {"library": "lasso", "lam": "0.05", "from": "sklearn.Lasso", "to": "SSE"}
