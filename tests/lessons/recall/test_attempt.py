from collections import Counter

import pytest

from lessons import catalog
from lessons.recall.attempt import Attempt, question_id
from lessons.recall.tasks import Numeric, Select


@pytest.mark.parametrize("folder", catalog.FOLDERS)
def test_answers_are_marked_right_and_each_known_mistake_is_named(folder):
    lesson = catalog.lesson(folder)
    for question in lesson.questions:
        for seed in range(200):
            attempt = Attempt(question_id(lesson, question), seed)
            task = attempt.task
            if isinstance(task, Numeric):
                spec = ".12g" if task.exact else ".3g"
                right, wrong = (
                    format(task.answer, spec),
                    {k: format(v, spec) for k, v in task.slips.items()},
                )
            elif isinstance(task, Select):
                right, wrong = (
                    task.right,
                    {name: name for name in attempt.options if name != task.right},
                )
            else:
                break
            for slip, typed in wrong.items():
                attempt.answer(typed)
                assert (attempt.right, attempt.revealed, attempt.slip) == (False, False, slip)
            attempt.answer(right)
            assert (attempt.right, attempt.slip) == (True, None)


@pytest.mark.parametrize(
    ("typed", "message"), [("", "empty"), ("abc", "unreadable"), ("1,250", "ambiguous")]
)
def test_an_unreadable_answer_costs_no_try(typed, message):
    attempt = Attempt("svd-shrinkage/share_kept", 0)
    attempt.answer(typed)
    assert (attempt.tries, attempt.feedback) == (0, message)


def test_an_answer_two_per_cent_off_is_wrong():
    attempt = Attempt("svd-shrinkage/share_kept", 0)
    attempt.answer(str(attempt.task.answer * 0.98))
    assert (attempt.tries, attempt.right, attempt.feedback) == (1, False, "wrong")


def test_the_right_option_has_no_favourite_place():
    places = Counter(
        Attempt("svd-shrinkage/monotone", seed).options.index("length") for seed in range(400)
    )
    assert all(70 < places[place] < 130 for place in range(4))


@pytest.mark.parametrize("sign", ["", "%", " %", "％"])
def test_a_percentage_is_right_with_or_without_its_sign(sign):
    attempt = Attempt("time-folds/duplicated", 0)
    attempt.answer(f"{attempt.task.answer:.4g}{sign}")
    assert attempt.right
