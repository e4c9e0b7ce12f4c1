"""axe-core on our own markup. Streamlit's is not ours to mend."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scripts.harness import NUMBERS, PHONE

OURS = {"include": [[".rl-stage"], [".rl-toolbar"]]}


def serious_faults(page):
    violations = Axe().run(page, context=OURS).response["violations"]
    return [
        (v["id"], [node["html"] for node in v["nodes"]][:3])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "link",
    [
        "coordinate-descent",
        "time-folds?lang=zh",
        "svd-shrinkage?predict=1&present=1",
        "quiz?mode=progress",
    ],
)
def test_axe_finds_no_serious_fault(visitor, link, scheme):
    visitor.page.emulate_media(color_scheme=scheme)
    assert serious_faults(visitor.open(link).page) == []


def test_the_keyboard_alone_reaches_scenes_sliders_and_folded_controls(visitor):
    page = visitor.open("svd-shrinkage?story=0").page
    seen = {page.inner_text(NUMBERS)}
    for target, key in (("scene0", "Enter"), ("lam", "End"), ("more", "Enter"), ("seed", "Space")):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.dataset.focus") == target:
                break
        page.keyboard.press(key)
        visitor.settle()
        seen.add(page.inner_text(NUMBERS))
    assert len(seen) == 4


@pytest.mark.parametrize(
    "link", ["summary", "summary?lang=zh", "exercises?lang=zh", "your-data?lang=zh", "quiz?lang=zh"]
)
def test_other_pages_fit_a_phone(visitor, link):
    visitor.page.set_viewport_size(PHONE)
    assert visitor.open(link).layout_faults() == []
