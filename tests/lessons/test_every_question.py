"""What every lesson's recall questions must do."""

import re

import pytest

from lessons import catalog
from lessons.kit import Stage, Text
from lessons.kit.payload import pack
from lessons.recall.tasks import Numeric, Select, draw
from tests.lessons.oracles import is_generated


@pytest.fixture(params=catalog.FOLDERS)
def lesson(request):
    return catalog.lesson(request.param)


def test_there_are_enough_and_half_are_generated(lesson):
    assert len(lesson.questions) >= 6
    assert 2 * sum(map(is_generated, lesson.questions)) >= len(lesson.questions)
    assert {q.__name__ for q in lesson.questions} == set(
        Text(lesson.folder).names_under("questions")
    )


def test_each_has_all_its_words(lesson):
    t = Text(lesson.folder)
    for question in lesson.questions:
        for seed in range(5):
            task, key = draw(question, seed), f"questions.{question.__name__}"
            options = t.names_under(f"{key}.options")
            for part in ("prompt", "hints.0", "hints.1", *(f"options.{o}" for o in options)):
                assert t(f"{key}.{part}", **task.given)
            fields, slips = {**task.given, **task.working}, []
            if isinstance(task, Numeric):
                fields, slips = fields | {"answer": task.answer}, list(task.slips)
            if isinstance(task, Select):
                assert task.right in options
                assert len(options) >= 3
                slips = [option for option in options if option != task.right]
            for part in ("worked", "conditions", *(f"slips.{slip}" for slip in slips)):
                assert t(f"{key}.{part}", **fields)
            assert {task.scene, *task.slip_scenes.values()} <= set(lesson.scenes)
            assert not task.plot or pack(Stage([], [task.plot(t)]), t)


def test_numbers_are_fresh(lesson):
    for question in lesson.questions:
        tasks = [draw(question, seed) for seed in range(30)]
        if isinstance(tasks[0], Numeric):
            assert len({task.answer for task in tasks}) >= 4, question.__name__


def test_length_does_not_give_the_right_option_away(lesson):
    t = Text(lesson.folder)
    for question in lesson.questions:
        task, key = draw(question, 0), f"questions.{question.__name__}.options"
        if isinstance(task, Select):
            lengths = {name: len(t(f"{key}.{name}", **task.given)) for name in t.names_under(key)}
            right = lengths.pop(task.right)
            assert 0.75 * min(lengths.values()) - 3 <= right <= max(lengths.values()) + 3, key


def test_a_question_that_asks_for_a_percentage_is_marked_as_one(lesson):
    for question in lesson.questions:
        task = draw(question, 0)
        prompt = Text(lesson.folder)(f"questions.{question.__name__}.prompt", **task.given)
        if isinstance(task, Numeric):
            assert task.percent == bool(re.search(r"(?i)per ?cent|in %", prompt)), prompt
