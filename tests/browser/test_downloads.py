"""A stage as a picture, a table and a page that works offline."""

import csv
import io

from PIL import Image
from playwright.sync_api import expect

from lessons.svd_shrinkage import LESSON
from scripts.harness import serve, visit
from tests.lessons.reading import Screen

SLIDER, CAPTION = 'input[type="range"]', '[data-testid="stage-caption"]'


def test_downloads_and_the_page_that_works_with_the_server_stopped(browser, tmp_path):
    with visit(browser, "") as visitor:
        with serve() as server:
            visitor.base = server.url
            page = visitor.open("svd-shrinkage?data=diabetes&lam=2").page

            def download(kind):
                page.locator('[data-name="download"]').click()
                with page.expect_download() as started:
                    page.locator(f'[data-name="{kind}"]').click()
                started.value.save_as(tmp_path / started.value.suggested_filename)
                return started.value.path().read_bytes()

            download("html")
            table = list(csv.reader(io.StringIO(download("csv").decode("utf-8-sig"))))
            assert ["2", "1", "s3", "ridge", "-5.758"] in table
            assert ["0", "1", "degrees of freedom", "ridge", "10.00"] in table
            assert download("png").startswith(b"\x89PNG")
            page.goto("about:blank")
        page.goto((tmp_path / "svd-shrinkage.html").as_uri())
        expect(page.locator(CAPTION)).to_have_text(Screen(LESSON, "sign_changes").caption)
        page.locator(SLIDER).press("End")
        expect(page.locator(CAPTION)).to_have_text(Screen(LESSON, "mean_only").caption)
        assert page.locator(".rl-plot path").count() > 30
        assert visitor.errors == []


def test_the_picture_has_the_moving_marks(visitor):
    page, blue = visitor.open("svd-shrinkage?lam=0").page, []
    for key in ("Home", "End"):
        page.locator(SLIDER).press(key)
        page.locator('[data-name="download"]').click()
        with page.expect_download() as started:
            page.locator('[data-name="png"]').click()
        colors = Image.open(started.value.path()).convert("RGB").getcolors(10**6)
        blue.append(sum(count for count, color in colors if color == (0x00, 0x67, 0xA8)))
    assert blue[0] > 20 * blue[1] > 0
