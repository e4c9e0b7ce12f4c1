"""Tie a lesson's words to the tests that prove them. Quotes are of en.toml, as it is written."""

import pytest

from lessons.kit import Text
from lessons.kit.text import entries
from lessons.recall.tasks import draw


def squeezed(text):
    return " ".join(text.split())


def proves(*quotes):
    """Marks a test with the sentences or formulas that it proves. It fails if one has changed."""
    return pytest.mark.proves(*quotes)


def missing(folder, quotes):
    texts = [squeezed(text) for text in entries(folder, "en").values()]
    return [quote for quote in quotes if not any(squeezed(quote) in text for text in texts)]


def confirm_prediction(lesson, question, verdicts):
    """`verdicts` maps the text of every option to whether a computation bore it out."""
    assert squeezed(Text(lesson.folder)("predict.question")) == squeezed(question)
    _confirm(lesson, "predict.options", "right", verdicts)


def confirm_choice(lesson, name, verdicts):
    """The same for a choice question whose answer is always the same option."""
    [question] = (each for each in lesson.questions if each.__name__ == name)
    _confirm(lesson, f"questions.{name}.options", draw(question, 0).right, verdicts)


def pin_choice(lesson, name, right):
    """For a matter of definition, which no computation can settle: the right option's text."""
    [question] = (each for each in lesson.questions if each.__name__ == name)
    key = f"questions.{name}.options.{draw(question, 0).right}"
    assert entries(lesson.folder, "en")[key] == right


def _confirm(lesson, prefix, right, verdicts):
    written = entries(lesson.folder, "en")
    options = {
        written[f"{prefix}.{o}"]: o == right for o in Text(lesson.folder).names_under(prefix)
    }
    assert {text: bool(holds) for text, holds in verdicts.items()} == options
