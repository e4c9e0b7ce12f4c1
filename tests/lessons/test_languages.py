import re
from pathlib import Path

import pytest

from lessons.kit.text import entries
from regcore.messages import PLACEHOLDER

FOLDERS = sorted(
    path.parent.name for path in (Path(__file__).parents[2] / "lessons").glob("*/en.toml")
)


@pytest.mark.parametrize("folder", FOLDERS)
def test_chinese_has_every_key_and_placeholder(folder):
    english, chinese = entries(folder, "en"), entries(folder, "zh")
    assert list(chinese) == list(english)
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(chinese[key])) == set(PLACEHOLDER.findall(text)), key
        assert chinese[key].count("$$") == text.count("$$"), key
        assert chinese[key].count("$") % 2 == 0, key


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_sentence_is_left_in_english(folder):
    for key, text in entries(folder, "zh").items():
        words = re.sub(r"\$+[^$]*\$+|`+[^`]*`+|\{\{.*?\}\}", "", text)
        assert (
            re.search("[\u4e00-\u9fff]", words) or len(re.findall(r"\b[a-z]{3,}\b", words)) < 3
        ), key


@pytest.mark.parametrize("folder", FOLDERS)
def test_bold_closes_in_chinese(folder):
    """Markdown leaves **甲。**乙 as asterisks: after punctuation, a space must follow."""
    for key, text in entries(folder, "zh").items():
        pieces = text.split("**")
        for inside, after in zip(pieces[1::2], pieces[2::2], strict=False):
            assert "`" in text or not (re.search(r"[^\w\s]$", inside) and re.match(r"\w", after)), (
                key
            )
