import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessons.quiz.bank import paper
from lessons.recall.tasks import Numeric
from scripts.harness import PHONE, Visitor, serve, visit

VERSION_1 = Path(__file__).parents[1] / "lessons" / "recall" / "progress_version_1.json"
READ = "localStorage.getItem('regcore-progress')"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def wait_until_stored(page, condition):
    page.wait_for_function(f"(p => p && ({condition}))(JSON.parse({READ}))")


def write_note(page, text):
    page.get_by_label("Your notes").fill(text)
    page.get_by_label("Your notes").blur()


def test_an_answer_survives_a_reload_and_a_restart_and_stays_private(browser):
    with visit(browser, "", viewport=PHONE) as visitor:
        page, frames = visitor.page, []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        with serve() as first:
            visitor.base = first.url
            visitor.open("svd-shrinkage")
            expect(page.get_by_text("Does every coefficient move")).to_be_visible()
            for secret in (
                b"The factors multiply",
                b"Are those the coordinate axes",
                b"One coefficient mixes",
            ):
                assert not any(secret in frame for frame in frames)
            page.get_by_text("Yes: each is multiplied").click()
            page.get_by_role("button", name="Check").nth(1).click()
            expect(page.get_by_text("The factors multiply directions")).to_be_visible()
            assert any(b"The factors multiply" in frame for frame in frames)
            link = page.get_by_role("link", name="See it in the scene").get_attribute("href")
            assert link.startswith("svd-shrinkage?data=diabetes")
            press(page, "Show a hint")
            page.get_by_text("No: only the length").click()
            page.get_by_role("button", name="Check").nth(1).click()
            wait_until_stored(page, "p.reviews[0].grade == 'B'")
            page.get_by_text("A · alone").click()
            wait_until_stored(page, "p.reviews[0].grade == 'A'")
            write_note(page, "Weak goes first.")
            wait_until_stored(page, "p.notes.length")
            visitor.open("svd-shrinkage")
            expect(page.get_by_label("Your notes")).to_have_value("Weak goes first.")
            assert visitor.layout_faults() == visitor.errors == []
        with serve(port=first.port), visit(browser, first.url) as stranger:
            visitor.open("quiz?topic=svd-shrinkage")
            expect(page.get_by_text("Not yet tried: 6")).to_be_visible()
            assert visitor.layout_faults() == []
            expect(
                stranger.open("quiz?topic=svd-shrinkage").page.get_by_text("Not yet tried: 7")
            ).to_be_visible()


def test_two_tabs_merge_and_a_reset_reaches_both(visitor):
    one = visitor.open("quiz?topic=priors").page
    two = Visitor(one.context.new_page(), visitor.base).open("quiz?topic=geometry").page
    for page in (one, two):
        press(page, "I don’t know")
    wait_until_stored(one, "p.reviews.length == 2")
    visitor.open("quiz?mode=progress")
    press(one, "Reset")
    assert len(json.loads(one.evaluate(READ))["reviews"]) == 2
    press(one, "Erase everything")
    wait_until_stored(two, "p.reviews.length == 0")
    expect(two.get_by_text("Not yet tried: 7")).to_be_visible()
    press(two, "Skip")
    press(two, "I don’t know")
    wait_until_stored(one, "p.reviews.length == 1")


def test_import_and_export(visitor):
    page = visitor.open("quiz?mode=progress").page
    upload = page.locator('input[type="file"]')
    upload.set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": b'{"cards": []}'}
    )
    expect(page.get_by_text("not a progress file")).to_be_visible()
    assert page.evaluate(READ) is None
    upload.set_input_files(VERSION_1)
    wait_until_stored(page, "p.reviews.length == 4")
    visitor.settle()
    with page.expect_download() as download:
        press(page, "Export progress")
    assert json.loads(download.value.path().read_bytes()) == json.loads(VERSION_1.read_bytes())
    with page.expect_download() as download:
        press(page, "Questions for Anki")
    assert download.value.path().read_text("utf-8").startswith("#separator:tab")
    expect(visitor.open("quiz").page.get_by_text("Does every coefficient move")).to_be_visible()


@pytest.mark.parametrize(
    ("trouble", "message", "stored"),
    [
        ("localStorage.setItem('regcore-progress', '{broken')", "cannot be read", "{broken"),
        (
            "Storage.prototype.setItem = (key) => { if (key.startsWith('regcore')) throw Error() }",
            "is blocked or full",
            None,
        ),
    ],
)
def test_trouble_with_storage_is_reported_and_nothing_is_overwritten(
    visitor, trouble, message, stored
):
    visitor.page.add_init_script(trouble)
    page = visitor.open("quiz").page
    press(page, "I don’t know")
    press(page, "Show the worked answer")
    expect(page.get_by_text("When it holds.")).to_be_visible()
    expect(page.get_by_text(message)).to_be_visible()
    assert page.evaluate(READ) == stored


def test_a_mock_exam_is_marked_and_its_sheet_holds_no_answers(visitor):
    link = "quiz?mode=exam&chapter=sparsity&paper=3"
    page = visitor.open(link).page
    answers = [a.task.answer for a in paper("sparsity", 3) if isinstance(a.task, Numeric)]
    fields = page.locator('[data-testid="stTextInput"] input')
    fields.first.fill("1,000")
    press(page, "Hand in")
    expect(page.get_by_text("Nothing has been marked yet")).to_be_visible()
    for field, answer in zip(fields.all(), answers, strict=True):
        field.fill(f"{answer:.6g}")
    press(page, "Hand in")
    expect(page.get_by_text(f"{len(answers)} of ")).to_be_visible()
    wait_until_stored(page, "p.reviews.length == 8")
    expect(
        visitor.open(f"{link}&form=sheet").page.get_by_text("Worked answer.", exact=True)
    ).to_have_count(0)
    expect(
        visitor.open(f"{link}&form=key").page.get_by_text("Worked answer.", exact=True)
    ).to_have_count(8)
