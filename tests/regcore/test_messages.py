"""The table reader and the exercise checker say the same things in each language."""

import re
import tomllib
from importlib.resources import files

import pytest

PLACEHOLDER = re.compile(r"\{[^{}]*\}")


@pytest.mark.parametrize("package", ["regcore.data.tables", "regcore.exercises"])
def test_chinese_has_every_key_and_placeholder(package):
    english, chinese = (
        tomllib.loads((files(package) / f"{language}.toml").read_text("utf-8"))
        for language in ("en", "zh")
    )
    assert list(chinese) == list(english)
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(chinese[key])) == set(PLACEHOLDER.findall(text)), key
        assert re.search("[\u4e00-\u9fff]", chinese[key]), key
