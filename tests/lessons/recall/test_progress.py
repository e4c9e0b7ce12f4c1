import json
import random
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from lessons.quiz.bank import bank
from lessons.recall.merging import Merge, merge
from lessons.recall.progress import MOST_CHARACTERS, Exam, Note, Progress, Review, Unusable, load
from lessons.recall.schedule import in_study_order, standings

VERSION_1 = Path(__file__).with_name("progress_version_1.json").read_text("utf-8")
START, DAY = datetime(2027, 1, 1, 9, tzinfo=UTC), date(2027, 1, 1)


def reviewed(question, grade, day=0, minute=0, regraded=0):
    at = START + timedelta(days=day, minutes=minute)
    return Progress(
        reviews=(Review(question, at.date(), at, grade, at + timedelta(seconds=regraded)),)
    )


def test_a_version_1_file_opens_whole():
    assert json.loads(load("\ufeff" + VERSION_1).dump()) == json.loads(VERSION_1)


def test_the_documented_example_opens():
    manual = (Path(__file__).parents[3] / "docs" / "progress.md").read_text("utf-8")
    (review,) = load(re.search(r"```json(.*?)```", manual, re.DOTALL)[1]).reviews
    assert review.question in bank()


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        ("", "corrupt"),
        (VERSION_1[:200], "corrupt"),
        ("\x89PNG\xff", "corrupt"),
        (VERSION_1.replace('"B"', '"Z"'), "corrupt"),
        (VERSION_1.replace('"day": "2026-12-03"', '"day": "9999-12-31"'), "corrupt"),
        (VERSION_1.replace('"exam"', '"unknown"'), "corrupt"),
        ("[1, 2]", "foreign"),
        ('{"format": "other", "version": 1}', "foreign"),
        ("{}", "foreign"),
        (VERSION_1.replace('"version": 1', '"version": 2, "more": 1'), "newer"),
        (" " * (MOST_CHARACTERS + 1), "too_large"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_bad_file_is_refused_with_its_reason(saved, reason):
    with pytest.raises(Unusable, match=reason):
        load(saved)


def test_damage_anywhere_is_refused_or_still_schedules():
    dice, opened = random.Random(0), 0
    for _ in range(3000):
        damaged = list(VERSION_1)
        damaged[dice.randrange(len(damaged))] = dice.choice('0123456789"{}[],:-Z\xff')
        try:
            progress = load("".join(damaged))
        except Unusable:
            continue
        opened += bool(standings(progress, DAY))
    assert 0 < opened < 3000


def test_only_the_first_attempt_of_a_day_counts_with_its_latest_grade():
    merged = reviewed("q", "A", minute=5) | reviewed("q", "B", regraded=900) | reviewed("q", "C")
    assert [review.grade for review in merged.reviews] == ["B"]


def test_notes_written_side_by_side_are_both_kept_and_an_old_one_does_not_return():
    old, left, right = (
        Progress(notes=(Note("l", name, name, edited),))
        for name, edited in (("old", ()), ("a", ("old",)), ("b", ("old",)))
    )
    assert [note.text for note in (left | right | old).notes] == ["a", "b"]


@pytest.mark.parametrize("seed", range(20))
def test_merging_does_not_depend_on_order_or_repetition(seed):
    dice = random.Random(seed)
    parts = [
        reviewed(dice.choice("pq"), dice.choice("ABC"), *(dice.randrange(2) for _ in range(3)))
        for _ in range(8)
    ]
    parts += [Progress(exam=Exam(day, START + timedelta(dice.randrange(2)))) for day in (DAY, None)]
    results = set()
    for _ in range(5):
        merged = Progress()
        for part in dice.sample(parts * 2, 20):
            merged = merged | part if dice.random() < 0.5 else part | merged
        results.add(merged.dump())
    assert len(results) == 1


def test_better_grades_wait_longer_and_the_weakest_due_comes_first():
    progress = Progress()
    for question in "ABC":
        progress |= reviewed(question, "A") | reviewed(question, question, day=3)
    known = standings(progress, DAY + timedelta(60))
    assert known["C"].due < known["B"].due < known["A"].due
    assert in_study_order(["new", "A", "C", "B"], known, DAY + timedelta(60)) == [
        "C",
        "B",
        "A",
        "new",
    ]
    assert in_study_order(["A", "new"], known, DAY + timedelta(4)) == ["new", "A"]


def test_an_exam_brings_reviews_forward_until_it_has_passed():
    progress = reviewed("q", "A") | reviewed("q", "A", day=3)
    with_exam = progress | Progress(exam=Exam(DAY + timedelta(9), START))
    assert standings(with_exam, DAY + timedelta(3))["q"].due == DAY + timedelta(6)
    assert (
        standings(with_exam, DAY + timedelta(10))["q"].due
        == standings(progress, DAY)["q"].due
        > DAY + timedelta(9)
    )


def test_a_merge_keeps_all_three_sides_or_names_its_problem():
    changes, file = reviewed("p", "A").dump(), reviewed("q", "B").dump()
    assert len(load(merge(Merge(VERSION_1, changes, file))["text"]).reviews) == 6
    assert merge(Merge("{broken", changes)) == {"problem": "unreadable"}
    assert merge(Merge(VERSION_1, changes, "")) == {"problem": "corrupt"}
