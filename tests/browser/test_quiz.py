import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessons.quiz.bank import paper
from lessons.recall.tasks import Numeric, Select
from scripts.harness import PHONE, Visitor

VERSION_1 = Path(__file__).parents[1] / "lessons" / "recall" / "progress_version_1.json"
READ = "localStorage.getItem('regcore-progress')"
LESSON, EXAM = "svd-shrinkage", "quiz?mode=exam&chapter=sparsity&paper=3"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def wait_until_stored(page, condition):
    page.wait_for_function(f"(p => p && ({condition}))(JSON.parse({READ}))")


def exported(page):
    with page.expect_download() as download:
        press(page, "Export progress")
    return download.value.path().read_text("utf-8")


def upload(page, content):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
    page.locator('input[type="file"]').set_input_files(file)


def second_tab(visitor, link):
    return Visitor(visitor.page.context.new_page(), visitor.base).open(link).page


@contextmanager
def server_away(*pages):
    """Its requests fail, and the console stays quiet."""
    for page in pages:
        page.evaluate("""() => {
            window.realFetch = fetch;
            window.fetch = () => Promise.reject(new TypeError("away"));
        }""")
    yield
    for page in pages:
        page.evaluate("() => { window.fetch = realFetch }")


def test_a_card_keeps_its_attempt_and_a_late_reply_spares_typing(visitor):
    page = visitor.open(LESSON).page
    number, choice = page.get_by_test_id("question").all()
    field = number.get_by_role("textbox")
    with server_away(page):
        field.fill("77")
        field.press("Enter")
        field.press("Enter")
        field.press_sequentially("8")
    expect(number).to_contain_text("Not quite")
    expect(field).to_be_focused()
    expect(field).to_have_value("778")
    assert "The factors multiply" not in page.content()
    choice.get_by_text("Yes: each is multiplied").click()
    press(choice, "Check")
    expect(choice).to_contain_text("The factors multiply")
    choice.get_by_text("No: only the length").click()
    visitor.open(LESSON)
    expect(field).to_have_value("778")
    press(choice, "Check")
    expect(choice.get_by_role("status")).to_be_focused()
    wait_until_stored(page, "p.reviews.map(r => r.grade).join() == 'B,C'")
    press(choice, "A · alone")
    wait_until_stored(page, "p.reviews[0].grade == 'A'")
    press(page, "Ask again")
    expect(choice.get_by_role("radio", checked=True)).to_have_count(0)


def test_notes_need_no_server_and_tabs_keep_each_others_text_until_a_reset(visitor):
    one, two = visitor.open(LESSON).page, second_tab(visitor, LESSON)
    files = second_tab(visitor, "quiz?mode=progress")
    first, second = one.get_by_test_id("note"), two.get_by_test_id("note")
    with server_away(one, two, files):
        first.press_sequentially("Weak ")
        expect(second).to_have_value("Weak ")
        second.focus()
        second.press("End")
        second.press_sequentially("goes first.")
        expect(first).to_have_value("Weak goes first.")
        files.wait_for_function("Object.values(localStorage).join().includes('goes first.')")
        assert "Weak goes first." in exported(files)
    first.fill("Weak goes first. Always.")
    one.reload()  # with the cursor in the box
    expect(first).to_have_value("Weak goes first. Always.")
    wait_until_stored(one, "p.notes.length == 1 && p.notes[0].text.endsWith('Always.')")
    with server_away(two):
        second.fill("Not yet merged")
        expect(first).to_have_value("Not yet merged")
        press(files, "Reset")
        press(files, "Erase everything")
        expect(second).to_have_value("")
    second.fill("New")
    wait_until_stored(files, "p.notes.map(n => n.text).join() == 'New'")


def test_a_huge_stored_note_opens_and_a_huge_new_one_is_refused(visitor):
    page = visitor.open("quiz?mode=progress").page
    huge = json.loads(VERSION_1.read_text("utf-8"))
    huge["notes"].append({"lesson": "priors", "id": "1", "text": "x" * 4_100_000, "replaces": []})
    page.evaluate("text => localStorage.setItem('regcore-progress', text)", json.dumps(huge))
    note = visitor.open(LESSON).page.get_by_test_id("note")
    note.fill("y " * 50_001)
    expect(page.get_by_text("This is not saved")).to_be_visible()
    press(page, "I don’t know")
    wait_until_stored(page, "p.reviews.length == 5")
    visitor.open("quiz?mode=progress")
    assert json.loads(exported(page))["notes"] == huge["notes"][::-1]
    huge["notes"][1]["id"] = "2"
    upload(page, json.dumps(huge).encode())
    expect(page.get_by_text("no room for that file")).to_be_visible()
    assert len(json.loads(page.evaluate(READ))["notes"]) == 2


def test_import_export_and_the_exam_date(visitor):
    page = visitor.open("quiz?mode=progress").page
    upload(page, b'{"cards": []}')
    expect(page.get_by_text("not a progress file")).to_be_visible()
    assert page.evaluate(READ) is None
    upload(page, VERSION_1.read_bytes())
    expect(page.get_by_text("Merged.")).to_be_visible()
    assert json.loads(exported(page)) == json.loads(VERSION_1.read_bytes())
    field = page.get_by_label("Exam date")
    field.fill(day := field.get_attribute("max"))
    wait_until_stored(page, f"p.exam.day == '{day}'")
    with page.expect_download() as download:
        press(page, "Questions for Anki")
    assert download.value.path().read_text("utf-8").startswith("#separator:tab")


@pytest.mark.parametrize(
    "stored", ["{broken", '{"format":"regcore-progress","version":1,"reviews":[7]}']
)
def test_unreadable_progress_is_reported_exported_and_set_aside(visitor, stored):
    page = visitor.open("quiz").page
    page.evaluate("text => localStorage.setItem('regcore-progress', text)", stored)
    visitor.open("quiz")
    expect(page.get_by_text("stored in this browser cannot be read")).to_be_visible()
    assert exported(page) == stored
    press(page, "I don’t know")
    press(page, "Show the worked answer")
    expect(page.get_by_text("When it holds.")).to_be_visible()
    assert page.evaluate(READ) == stored
    for name in ("My progress", "Reset", "Erase everything"):
        press(page, name)
    expect(page.get_by_text("stored in this browser cannot be read")).to_be_hidden()
    assert stored in page.evaluate("Object.values(localStorage)")


def test_blocked_storage_is_reported_and_the_work_can_be_exported(visitor):
    visitor.page.add_init_script(
        "Storage.prototype.setItem = (key) => { if (key.startsWith('regcore')) throw Error() }"
    )
    page = visitor.open("quiz").page
    press(page, "I don’t know")
    expect(page.get_by_role("button", name="Show a hint")).to_be_visible()
    expect(page.get_by_text("is blocked or full")).to_be_visible()
    assert len(json.loads(exported(page))["reviews"]) == 1


def test_an_exam_outlasts_back_language_reload_and_an_absent_server(visitor):
    visitor.page.set_viewport_size(PHONE)
    page, attempts = visitor.open(EXAM).page, paper("sparsity", 3)
    cards = page.get_by_test_id("question")
    press(page, "Hand in")
    expect(page.get_by_text("You have not answered")).to_be_in_viewport()
    press(page, "Keep working")
    page.locator('input[type="text"]').first.fill("1,000")
    press(page, "Hand in")
    expect(page.locator('input[type="text"]').first).to_be_focused()
    marked = [a for a in attempts if isinstance(a.task, Numeric | Select)]
    for card, a in zip(cards.all(), attempts, strict=True):
        if isinstance(a.task, Select):
            card.get_by_role("radio").nth(a.options.index(a.task.right)).check()
        else:
            card.get_by_role("textbox").fill(f"{a.task.answer:.6g}" if a in marked else "Words")
    page.get_by_label("Paper", exact=True).select_option("4")
    press(page, "My progress")
    page.go_back()
    expect(page.get_by_role("heading", name="paper 4")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="paper 3")).to_be_visible()
    page.locator('[data-name="language"]').click()
    expect(page.get_by_role("button", name="交卷")).to_be_visible()
    with server_away(page):
        press(page, "交卷")
    expect(page.get_by_text(f"{len(marked)} 题中答对 {len(marked)} 题")).to_be_in_viewport()
    wait_until_stored(page, "p.reviews.length == 8")
    visitor.open(f"{EXAM}&lang=en")
    expect(page.get_by_text(f"{len(marked)} of {len(marked)} right")).to_be_visible()
    choices = sum(isinstance(a.task, Select) for a in attempts)
    expect(page.locator('.rl-option:has(:checked):has-text("right answer")')).to_have_count(choices)
    assert visitor.layout_faults() == []
    press(page, "Sit this paper again")
    expect(page.locator('input[type="text"]').first).to_have_value("")


def test_a_sheet_holds_no_answers_and_prints_whole_on_white(visitor):
    visitor.page.emulate_media(color_scheme="dark")
    page = visitor.open("quiz?mode=exam&chapter=shrinkage&paper=9&form=key").page
    expect(page.get_by_text("Worked answer.", exact=True)).to_have_count(8)
    page.get_by_label("Show", exact=True).select_option("sheet")
    visitor.settle()
    assert "Worked answer" not in page.content()
    page.emulate_media(media="print")
    expect(page.locator(".stApp")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("rl-figure").first).to_have_css("background-color", "rgb(255, 255, 255)")
    # As in printing, the page narrows and no script gets to redraw.
    overhang = page.locator("rl-figure").first.evaluate("""(figure) => {
        figure.style.width = "400px";
        const right = (part) => figure.querySelector(part).getBoundingClientRect().right;
        return right(".rl-axes") - right(".rl-plot");
    }""")
    assert overhang <= 1
