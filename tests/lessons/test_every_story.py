"""What every story must do, and that no route uses a term before explaining it."""

import re
from functools import cache

import pytest

from lessons import catalog
from lessons.kit import Text
from lessons.kit.glossary import EXPLAINED, pattern
from lessons.kit.stage import labels
from lessons.kit.text import entries
from lessons.kit.words import read
from regcore.messages import PLACEHOLDER
from tests.lessons.reading import Screen

pytestmark = pytest.mark.parametrize("folder", catalog.FOLDERS)
PROSE = ("intro", "predict.question", "derivation", "conditions", "mistake")


def test_a_step_is_short_and_shows_one_plot_with_what_it_names(folder):
    lesson, t = catalog.lesson(folder), Text(folder)
    assert 4 <= len(lesson.story) <= 7
    assert list(lesson.story) == t.names_under("story")
    for name, step in lesson.story.items():
        screen, words = Screen(lesson, step.query), t(f"story.{name}", **lesson.facts())
        assert len(EXPLAINED.sub("", words).split()) <= 70, name
        assert len(step.panels) == 1 or name != next(iter(lesson.story))
        assert 1 <= len(step.panels) <= 2
        assert max(step.panels) < len(screen.stage.panels), name
        applying = {c.name for c in lesson.controls if lesson.applies(c, screen.settings)}
        assert {*step.controls, *step.query} <= applying | set(screen.sliders), name
        assert len(step.controls) <= 2
        marks = [mark for i in step.panels for mark in screen.stage.panels[i].marks]
        assert {*labels(step.without, t)} <= {words for mark in marks for words in named(mark)}, (
            name
        )
        for language in ("en", "zh"):
            rows = [label for label, _ in Screen(lesson, step.query, language).rows]
            wanted = labels(step.numbers, Text(folder, language))
            assert set(wanted) <= set(rows), name
            assert sum(label in wanted for label in rows) <= 4, name


def test_the_story_opens_without_a_symbol_and_ends_on_a_computed_number(folder):
    first, *_, last = (
        entries(folder, "en")[f"story.{name}"] for name in catalog.lesson(folder).story
    )
    assert not re.search(r"[$=‖²Α-ω]", EXPLAINED.sub("", first))
    assert PLACEHOLDER.search(last)


def test_both_languages_explain_the_same_terms_in_the_same_places(folder):
    chinese = entries(folder, "zh")
    for key, text in entries(folder, "en").items():
        assert sorted(EXPLAINED.findall(chinese[key])) == sorted(EXPLAINED.findall(text)), key
        assert set(EXPLAINED.findall(text)) <= set(pattern("en").groupindex), key
        assert key.startswith(("story.", *PROSE)) or not EXPLAINED.search(text), key


def texts(mark):
    return [getattr(mark, part, None) or "" for part in ("name", "label", "text")]


def named(mark):
    return [words for words in texts(mark) if isinstance(words, str)]


def beside(lesson, step):
    """The words on the figure during a step."""
    screen, t = Screen(lesson, step.query), Text(lesson.folder)
    words = [*labels(step.numbers, t), *(t(f"controls.{name}") for name in step.controls)]
    words += [screen.caption] * step.caption
    for table in screen.stage.numbers:
        if any(read(row.label, screen.frame) in labels(step.numbers, t) for row in table.rows):
            words += table.header
    for panel in (screen.stage.panels[i] for i in step.panels):
        words += [panel.title, panel.x.label, panel.y.label, *(panel.x.ends or ())]
        for mark in panel.marks:
            if not {*named(mark)} & {*labels(step.without, t)}:
                words += texts(mark)
    return " | ".join(read(each, screen.frame) for each in words)


@cache
def steps(folder):
    lesson, written = catalog.lesson(folder), entries(folder, "en")
    return [
        (f"story.{name}", f"{written[f'story.{name}']} | {beside(lesson, step)}")
        for name, step in lesson.story.items()
    ]


def passages(folder, with_prose):
    """In reading order. A term may be used anywhere in the step or paragraph that explains it."""
    written = entries(folder, "en")
    yield from steps(folder)
    for key in PROSE if with_prose else ():
        for paragraph in re.split(r"\n\n(?!\$\$|[a-z])", written[key]):
            yield key, paragraph


@pytest.mark.parametrize("with_prose", [False, True], ids=["stories alone", "with prose"])
def test_no_route_uses_a_term_before_explaining_it(folder, with_prose):
    for route, pages in catalog.ROUTES.items():
        if folder not in pages:
            continue
        before = [page for page in pages[: pages.index(folder)] if page in catalog.FOLDERS]
        known = {
            t
            for page in before
            for _, text in passages(page, with_prose)
            for t in EXPLAINED.findall(text)
        }
        early = {}
        for key, text in passages(folder, with_prose):
            known |= set(EXPLAINED.findall(text))
            plain = re.sub(r"`[^`]*`|\]\([^)]*\)", "", PLACEHOLDER.sub("", text))
            for match in pattern("en").finditer(plain):
                if match.lastgroup not in known:
                    early.setdefault(match.lastgroup, key)
        assert early == {}, route
