"""A stage as a picture, a table and a page that works offline."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import maximum_filter

from lessons import catalog
from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.svd_shrinkage import LESSON
from scripts.harness import NUMBERS, visit
from tests.lessons.reading import Screen

SLIDER, CAPTION = 'input[type="range"]', '[data-testid="stage-caption"]'
TITLE = Text("svd_shrinkage")("title")
SPY = """() => {
    const paint = CanvasRenderingContext2D.prototype.fillText;
    window.painted = "";
    CanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
        window.painted += words;
        paint.call(this, words, ...place);
    };
}"""


def ask_for(page, kind):
    page.locator('[data-name="download"]').click()
    page.locator(f'[data-name="{kind}"]').click()


def download(page, kind):
    with page.expect_download() as started:
        ask_for(page, kind)
    return started.value


def lines_of(file):
    return list(csv.DictReader(io.StringIO(file.path().read_text("utf-8-sig"))))


@pytest.fixture
def open_offline(browser, tmp_path):
    """Opens a downloaded page with no network. It must ask for nothing but itself."""
    with visit(browser, "", offline=True) as reader:
        asked = []
        reader.page.on("request", lambda request: asked.append(request.url))

        def opened(file):
            file.save_as(tmp_path / file.suggested_filename)
            reader.page.goto((tmp_path / file.suggested_filename).as_uri())
            return reader.page

        yield opened
        assert len([url for url in asked if not url.startswith("data:")]) == 1
        assert reader.errors == []


@pytest.mark.parametrize("folder", ["svd_shrinkage", "time_folds"])
def test_every_scene_works_offline(visitor, open_offline, folder):
    lesson, online = catalog.lesson(folder), visitor.open(f"{slug_of(folder)}?seed=3&lam=2").page
    caption, page = online.inner_text(CAPTION), open_offline(download(online, "html"))
    expect(page.locator("h1")).to_have_text(Text(folder)("title"))
    expect(page.locator(CAPTION)).to_have_text(caption)
    expect(page.locator(".rl-stated")).to_contain_text("Sample: 3")
    expect(page.locator("select, .rl-segments, .rl-primary, .rl-more")).to_have_count(0)
    page.locator(SLIDER).press("End")
    expect(page.locator(CAPTION)).not_to_have_text(caption)
    for index, scene in enumerate(lesson.scenes):
        page.locator(".rl-scene").nth(index).click()
        expect(page.locator(CAPTION)).to_have_text(Screen(lesson, scene).caption)
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".rl-stated")).to_contain_text("Sample: 0")
    expect(page.locator("rl-offline-lab")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".rl-failed")).to_have_count(0)


def test_a_prediction_is_handed_out_without_its_answer(visitor, open_offline):
    online, t = visitor.open("svd-shrinkage?story=0").page, Text("svd_shrinkage")
    online.get_by_role("button", name="Predict first").click()
    online.evaluate(SPY)
    download(online, "png")
    painted = online.evaluate("painted")
    options = online.locator(".rl-veil button:not(.rl-quiet)").all_text_contents()
    options = [each[1:] + each[0] for each in options]  # the words are painted, then the letter
    assert painted.startswith(f"{TITLE}Penalty λ: ")
    assert painted.endswith("Data: Diabetes" + t("predict.question") + "".join(options))

    page = open_offline(download(online, "html"))
    expect(page.locator(".rl-veil")).to_contain_text(t("predict.question"))
    expect(page.locator(NUMBERS)).to_be_hidden()
    page.get_by_role("button", name=t("predict.options.right")).click()
    expect(page.locator(CAPTION)).to_have_text(Screen(LESSON, LESSON.prediction).caption)


def test_the_picture_has_the_strokes_on_screen_and_no_others(visitor):
    page = visitor.open("geometry?b1=2.75&b2=-1").page
    picture = Image.open(download(page, "png").path()).convert("L").reduce(2)
    rows, caption = (page.locator(part).bounding_box() for part in (".rl-rows", CAPTION))
    screen = Image.open(io.BytesIO(page.screenshot(clip=rows))).convert("L")
    top = picture.height - 16 - round(caption["y"] + caption["height"] - rows["y"])
    plots = picture.crop((16, top, 16 + screen.width, top + screen.height))
    inks = [255 - np.asarray(image, dtype=int) for image in (plots, screen)]
    assert (inks[0] > 100).sum() > 2000
    for ink, other in (inks, inks[::-1]):
        assert ((ink > 60) & (maximum_filter(other, 5) < ink / 3)).sum() < 10


def test_the_table_waits_for_the_settings_and_has_all_ten_coefficients(visitor):
    page, held = visitor.open("svd-shrinkage?data=diabetes&lam=2").page, []
    lines = lines_of(download(page, "csv"))
    assert lines[0]["value"] == TITLE
    table = [list(line.values())[:5] for line in lines]
    assert ["", "settings", "Data", "", "Diabetes"] in table
    assert ["2", "1", "s3", "ridge", "-5.758"] in table
    paths = [line for line in lines if line["table"] == "Coefficients" and not line["Penalty λ"]]
    at_two = {line["row"]: float(line["value"]) for line in paths if line["x"] == "2"}
    assert len(at_two) == 10
    assert at_two["s3"] == pytest.approx(-5.758, abs=5e-4)
    assert sum(line["x"] == "0" for line in paths) == 10  # not where a log axis draws it

    visitor.open("svd-shrinkage?story=0")
    page.wait_for_selector("[data-fetched]")
    page.route("**/ask?*", lambda route: held.append(route))
    with page.expect_download() as started:
        with page.expect_request("**/ask?*"):
            page.get_by_role("button", name="0.5", exact=True).click()
        with page.expect_response("**/spreadsheet.js"):
            ask_for(page, "csv")
        held[0].continue_()
    lines = lines_of(started.value)
    assert {line["row"]: line["value"] for line in lines[:5]}["Correlation"] == "0.5"
    assert next(line["x"] for line in lines if line["x"].startswith("d = ")) != "d = 10.6"


def test_a_readers_own_figure_keeps_its_names_as_text(visitor, open_offline, tmp_path):
    formula, markup = "=SUM(1,2)", "</script><b>"
    a, b, noise = np.random.default_rng(0).normal(size=(3, 60))
    pd.DataFrame({formula: a, markup: b, "y": a + b + noise}).to_csv(
        tmp_path / "t.csv", index=False
    )
    page = visitor.open("your-data").page
    page.locator('input[type="file"]').set_input_files(tmp_path / "t.csv")
    expect(page.locator(NUMBERS)).to_contain_text(formula)
    visitor.settle()
    names = {line["row"] for line in lines_of(download(page, "csv"))}
    assert {f"'{formula}", markup} <= names
    assert not any(name.startswith("=") for name in names)
    expect(open_offline(download(page, "html")).locator(NUMBERS)).to_contain_text(markup)
