"""The sealed test, as a learner meets it."""

from playwright.sync_api import expect

from lessons.time_folds import LESSON
from scripts.harness import NUMBERS, PHONE, STAGE
from tests.lessons.reading import Screen

CAPTION = '[data-testid="stage-caption"]'


def cell(visitor, label):
    return visitor.page.locator(f"{NUMBERS} tr", has_text=label).locator("td").last


def press(visitor, label):
    visitor.page.locator(STAGE).get_by_role("button", name=label).click()
    visitor.settle()


def nudge(visitor):
    visitor.page.locator(f'{STAGE} input[type="range"]').press("ArrowRight")


def expect_test(visitor, lam, looks):
    error = dict(Screen(LESSON, {"commit": f"{lam}_1"}).rows)["test MSE"] if lam else ["sealed"]
    expect(cell(visitor, "looks taken")).to_have_text(str(looks))
    expect(cell(visitor, "committed λ")).to_have_text(lam or "–")
    expect(cell(visitor, "test MSE")).to_have_text(error)


def test_committing_opens_one_lam_and_counts_the_looks(visitor):
    visitor.open("time-folds?lam=0.5")
    expect_test(visitor, None, 0)
    press(visitor, "Commit")
    expect_test(visitor, "0.5", 1)
    press(visitor, "Commit")
    expect_test(visitor, "0.5", 1)

    nudge(visitor)
    expect(visitor.page.locator(CAPTION)).to_contain_text("At λ = 0.63")
    expect_test(visitor, "0.5", 1)
    press(visitor, "Commit")
    expect_test(visitor, "0.63", 2)
    expect(visitor.page.locator(CAPTION)).to_contain_text("no longer independent")
    assert visitor.layout_faults() == []

    visitor.open(visitor.page.url.removeprefix(f"{visitor.base}/"))
    expect_test(visitor, "0.63", 2)


def test_other_settings_seal_the_test_again_and_keep_the_count(visitor):
    visitor.open("time-folds?commit=0.5_2")
    visitor.page.locator(f"{STAGE} summary").click()
    visitor.page.locator(STAGE).get_by_role("button", name="lasso").click()
    expect_test(visitor, None, 2)
    visitor.page.keyboard.press("Escape")

    for scene in ("Shuffled folds", "Try, try again", "Choose, then test"):
        press(visitor, scene)
    expect_test(visitor, None, 2)
    expect(visitor.page.locator(".rl-scene").first).to_have_attribute("aria-pressed", "true")
    press(visitor, "Commit")
    expect_test(visitor, "0.05", 3)


def test_a_new_sample_and_reset_clear_the_count(visitor):
    visitor.open("time-folds?commit=0.5_2")
    visitor.page.locator(f"{STAGE} summary").click()
    press(visitor, "New sample")
    expect_test(visitor, None, 0)

    visitor.open("time-folds?commit=0.5_2")
    press(visitor, "Reset")
    expect_test(visitor, None, 0)


def test_a_nonsense_commit_counts_for_nothing(visitor):
    visitor.open("time-folds?commit=banana_7")
    expect_test(visitor, None, 0)
    press(visitor, "Commit")
    expect_test(visitor, "0.05", 1)


def test_each_sample_keeps_its_own_count(visitor):
    data = visitor.open("time-folds?commit=0.5_2").page.locator(f'{STAGE} select[name="data"]')
    data.select_option("macro")
    expect_test(visitor, None, 0)
    press(visitor, "Commit")
    expect(cell(visitor, "looks taken")).to_have_text("1")
    visitor.page.reload()
    data.select_option("panel")
    expect_test(visitor, None, 2)


def test_on_a_phone_the_score_comes_into_view(visitor):
    visitor.page.set_viewport_size(PHONE)
    press(visitor.open("time-folds?story=0"), "Commit")
    expect(cell(visitor, "test MSE")).to_be_in_viewport()
