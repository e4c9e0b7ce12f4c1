"""No formula, step, prediction or choice question may go without a test that is tied to it."""

import ast
import re
from pathlib import Path

import pytest

from lessons import catalog
from lessons.kit.text import entries
from lessons.recall.tasks import Select, draw
from tests.lessons.oracles import is_generated
from tests.lessons.proofs import squeezed

pytestmark = pytest.mark.parametrize("folder", catalog.FOLDERS)


def calls(folder, *functions):
    """The literal arguments of each such call in the lesson's tests."""
    files = (Path(__file__).parent / folder).glob("test_*.py")
    return [
        [each.value for each in node.args if isinstance(each, ast.Constant)]
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in functions
    ]


def quotes(folder):
    return [squeezed(quote) for call in calls(folder, "proves") for quote in call]


def formulas(folder, language):
    texts = entries(folder, language).values()
    return [squeezed(f) for text in texts for f in re.findall(r"(?s)\$\$(.*?)\$\$", text)]


def test_every_displayed_formula_is_quoted_whole(folder):
    assert [f for f in formulas(folder, "en") if not any(f in q for q in quotes(folder))] == []


def test_chinese_displays_the_same_formulas(folder):
    english, chinese = (
        [re.sub(r"\\text\{[^{}]*\}|\s", "", formula) for formula in formulas(folder, language)]
        for language in ("en", "zh")
    )
    assert chinese == english


def test_every_step_and_the_mistake_have_a_sentence_proved(folder):
    written, proved = entries(folder, "en"), [q for q in quotes(folder) if len(q) >= 25]
    keys = [key for key in written if key.startswith("story.") or key == "mistake"]
    assert [key for key in keys if not any(q in squeezed(written[key]) for q in proved)] == []


def test_the_prediction_and_every_fixed_choice_are_confirmed(folder):
    fixed = {
        question.__name__
        for question in catalog.lesson(folder).questions
        if isinstance(draw(question, 0), Select) and not is_generated(question)
    }
    assert {call[0] for call in calls(folder, "confirm_choice", "pin_choice")} == fixed
    assert calls(folder, "confirm_prediction")
