"""Short walks with fixed seeds. `python -m scripts.walk` takes longer ones."""

import pytest

from scripts import harness, walk
from scripts.walking import moving, stage, writing
from scripts.walking.reader import Fault


@pytest.fixture(scope="module")
def own_server(browser):
    with harness.Restartable() as server:
        yield server


@pytest.mark.parametrize("seed", [1, 4])
def test_a_walk_finds_no_fault(browser, own_server, seed):
    with walk.start(browser, own_server, seed) as reader:
        walk.wander(reader, 10)


def test_what_is_done_with_the_server_away_holds_when_it_returns(browser, own_server):
    with walk.start(browser, own_server, 0) as reader:
        first = reader.folder
        acts = writing.note, stage.control, writing.answer, moving.language, moving.onwards
        walk.step(reader, walk.away, *acts)
        assert reader.folder != first
        reader.page.go_back()
        reader.check()
        assert reader.folder == first


def test_an_exam_outlasts_whatever_comes_between(browser, own_server):
    with walk.start(browser, own_server, 2) as reader:
        walk.step(reader, walk.fair, writing.exam, moving.reload)
        walk.step(reader, walk.slow, moving.language, writing.answer, moving.second_tab)
        walk.step(reader, walk.failing, writing.hand_in, moving.other_tab, moving.reload)
        assert reader.kept["marked"]


def test_a_link_that_names_no_language_follows_the_last_choice(browser, own_server):
    with walk.start(browser, own_server, 0) as reader:
        walk.step(reader, walk.fair, moving.onwards, moving.second_tab)
        reader.tabs.reverse()
        reader.page.locator('.rl-toolbar [data-name="language"]').click()
        reader.language = "zh"
        reader.check()
        reader.page.go_back()
        reader.expect_screen(language="zh")
        reader.check()
        reader.tabs.reverse()  # the other tab stays as it was, and its link says so
        reader.expect_link(lang="en")
        reader.check()


def test_the_walk_notices_a_screen_that_its_link_does_not_open(browser, own_server):
    with walk.start(browser, own_server, 0) as reader:
        reader.open_tab(f"{own_server.url}/why-regularize?story=0")
        reader.check()
        reader.page.evaluate("document.querySelector('rl-lab').write = () => {}")
        reader.page.locator('rl-lab [type="range"]').first.press("Home")
        reader.patience = 0
        with pytest.raises(Fault, match="sliders: "):
            reader.check()
