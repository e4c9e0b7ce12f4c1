import io
import os
import subprocess
import sys

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from scripts.harness import NUMBERS, PHONE, ROOT, STAGE, serve, visit

PICTURE = "![x](/seen.png) :smile: www.example.invalid"
MARKUP, FORMULA = "<img src=/seen.png><b>b</b>", "=SUM(1,2)"


def test_from_upload_to_a_script_that_reproduces_the_screen(visitor, tmp_path):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 200))
    frame = pd.DataFrame({MARKUP: a, FORMULA: b, PICTURE: rng.choice(list("pqr"), 200)})
    frame.assign(y=a + b + noise).to_csv(tmp_path / 'my "best".csv', index=False)
    page = visitor.open("your-data").page
    expect(page.locator(NUMBERS)).to_contain_text("bmi")
    page.locator('input[type="file"]').set_input_files(tmp_path / 'my "best".csv')
    expect(page.locator(NUMBERS)).to_contain_text(FORMULA)
    visitor.settle()
    expect(page.locator(".st-key-notes")).to_contain_text(PICTURE)

    page.get_by_role("button", name="Open the test").click()
    files = {}
    for name in ("Coefficients", "Predictions", "Python script"):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        files[started.value.suggested_filename] = started.value.path().read_bytes()
    command = [sys.executable, "-c", files.pop("regcore_script.py").decode()]
    run = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    printed = [line.split(": ")[1] for line in run.stdout.splitlines()]
    assert len(printed) == 5
    assert set(printed) <= set(page.inner_text(".st-key-scores").split())
    assert f"'{FORMULA}".encode() in files["regcore_coefficients.csv"]
    for name, content in files.items():
        ours, theirs = pd.read_csv(io.BytesIO(content)), pd.read_csv(tmp_path / name)
        pd.testing.assert_frame_equal(ours, theirs)

    before = page.inner_text(NUMBERS)
    page.locator(f'{STAGE} input[type="range"]').press("End")
    expect(page.locator(NUMBERS)).not_to_have_text(before, use_inner_text=True)
    assert page.url.endswith("/your-data")

    page.get_by_role("combobox", name="Target").fill("smile")
    page.get_by_role("option", name="smile").click()
    alert = page.get_by_test_id("stAlert").filter(visible=True)
    expect(alert).to_contain_text("is text with 3 different values")
    assert PICTURE in alert.inner_text().replace("\u2060", "")
    assert page.locator('img[src*="seen"], a[href*="example"]').count() == 0


def test_the_page_fits_a_phone(visitor):
    visitor.page.set_viewport_size(PHONE)
    page = visitor.open("your-data").page
    expect(page.locator(STAGE)).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")


def upload(page, rows=200, columns=3):
    values = np.random.default_rng(0).normal(size=(rows, columns)).round(3)
    frame = pd.DataFrame(values).add_prefix("mine").assign(y=values[:, 0] + values[::-1, 1] > 0)
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": frame.to_csv().encode()}
    page.locator('input[type="file"]').set_input_files(file)


def test_the_upload_outlasts_pages_and_languages_and_its_loss_is_told(visitor):
    page = visitor.open("your-data").page
    upload(page)
    expect(page.locator(NUMBERS)).to_contain_text("mine0")
    page.get_by_role("combobox", name="Penalty").fill("Ridge")
    page.get_by_role("option", name="Ridge").click()
    expect(page.get_by_text("Ridge shrinks coefficients")).to_be_visible()
    before = page.locator(f"{NUMBERS} td").all_inner_texts()
    page.locator(".rl-previous").click()
    page.get_by_role("button", name="中文").click()
    page.locator(".rl-next", has_text="你的数据").click()
    expect(page.get_by_text("你的表格：mine.csv")).to_be_visible()
    expect(page.locator(f"{NUMBERS} td")).to_have_text(before)

    page.reload()
    expect(page.get_by_text("已不在服务器上")).to_be_visible()
    expect(page.locator(NUMBERS)).to_be_hidden()
    page.get_by_role("combobox", name="或试用内置表格").click()
    page.get_by_role("option", name="糖尿病").click()
    expect(page.locator(NUMBERS)).to_contain_text("bmi")
    expect(visitor.open("your-data").page.locator(NUMBERS)).to_be_visible()


def test_stop_keeps_the_table(visitor):
    page = visitor.open("your-data").page
    upload(page, 20_000, 100)
    page.locator(".st-key-wait-study").get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    expect(page.locator(NUMBERS)).to_be_hidden()
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(NUMBERS)).to_contain_text("mine0", timeout=90_000)


def test_a_file_over_the_limit_is_refused_with_its_reason(browser):
    small = serve(ROOT / "app.py", None, "--server.maxUploadSize=1")
    with small as server, visit(browser, server.url) as visitor:
        page = visitor.open("your-data").page
        expect(page.get_by_text("The limit is 1 MB")).to_be_hidden()
        upload(page, 50_000)
        expect(page.get_by_text("The limit is 1 MB")).to_be_visible()
        expect(page.locator(NUMBERS)).to_be_hidden()
