"""Confirm generated questions by a computation that does not use their code."""

import pytest

from lessons.recall.tasks import Numeric, Select, draw


def confirm_questions(lesson, oracles):
    """`oracles` maps each generated question's name to a function of its task."""
    generated = [q for q in lesson.questions if is_generated(q)]
    assert {question.__name__ for question in generated} == set(oracles)
    for question in generated:
        for seed in range(200):
            task = draw(question, seed)
            expected, context = oracles[question.__name__](task), (question.__name__, task)
            if isinstance(task, Select):
                assert task.right == expected, context
            else:
                assert task.answer == pytest.approx(expected, rel=1e-5, abs=1e-9), context


def is_generated(question):
    tasks = [draw(question, seed) for seed in range(12)]
    answers = {task.right for task in tasks if isinstance(task, Select)}
    return isinstance(tasks[0], Numeric) or len(answers) > 1
