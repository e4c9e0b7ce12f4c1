from itertools import product

import numpy as np
import pytest

import regcore as rc
from lessons.kit import Text
from lessons.recall.tasks import draw
from lessons.time_folds import LESSON, questions
from tests.lessons.oracles import confirm_questions


def matured(start, horizon):
    return [date for date in range(1, start) if date + horizon <= start]


def rows_before_the_test(task):
    given = task.given
    return given["assets"] * len(matured(given["dates"] - given["test"] + 1, given["horizon"]))


def lines_past_the_rule(task):
    lines, _, rule = task.plot(Text("time_folds")).marks
    return (lines.x1 > rule.x).sum()


def percent_split_up(task):
    placings = product(range(task.given["k"]), repeat=task.given["copies"])
    return 100 * np.mean([len(set(folds)) > 1 for folds in placings])


def test_generated_answers():
    oracles = {
        "last_date": lambda task: matured(task.given["start"], task.given["horizon"])[-1],
        "training_rows": rows_before_the_test,
        "count_leaks": lines_past_the_rule,
        "duplicated": percent_split_up,
    }
    confirm_questions(LESSON, oracles)


def test_shuffled_folds_split_copies_as_often_as_the_answer_says():
    for seed in range(5):
        task = draw(questions.duplicated, seed)
        original = np.repeat(np.arange(20_000), task.given["copies"])
        train, validation = rc.k_folds(len(original), task.given["k"])[0]
        share = np.isin(original[validation], original[train]).mean()
        assert 100 * share == pytest.approx(task.answer, abs=1.5)
