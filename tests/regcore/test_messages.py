"""Every package of the library says the same things in each language."""

import pickle
import re

import pytest

from regcore.messages import PLACEHOLDER, templates
from regcore.study.plan import refusal


@pytest.mark.parametrize("package", ["regcore.data.tables", "regcore.exercises", "regcore.study"])
def test_chinese_has_every_key_and_placeholder(package):
    english, chinese = templates(package, "en"), templates(package, "zh")
    assert list(chinese) == list(english)
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(chinese[key])) == set(PLACEHOLDER.findall(text)), key
        assert re.search("[\u4e00-\u9fff]", chinese[key]), key


def test_a_refusal_is_a_sentence_that_quotes_a_name_as_it_is():
    error = pickle.loads(pickle.dumps(refusal("no_such_column", column="{{column}} {0}")))
    assert str(error) == "The table has no column “{{column}} {0}”."
    assert "{{column}} {0}" in error.note.text("zh")
