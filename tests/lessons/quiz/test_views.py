"""Cards, review, exam and overview, through the requests that the browser makes."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from lessons.ask import BadRequest, ask
from lessons.quiz.bank import bank
from lessons.recall.attempt import Attempt

DAY, AT = "2027-01-04", "2027-01-04T09:00:00Z"
VERSION_1 = (Path(__file__).parents[1] / "recall" / "progress_version_1.json").read_text("utf-8")
SUBJECTS = [
    {"kind": "card", "question": "svd-shrinkage/monotone"},
    {"kind": "review", "topic": "all"},
    {"kind": "exam", "chapter": "shrinkage", "paper": "9", "form": "screen"},
    {"kind": "overview"},
]
JUNK = [None, "", "x", "\ud800", -1, 2**70, 1e308, True, [], {}, "9999-12-31", "a/b", "A" * 3000]


def turn(subject, state=None, action=None, on=None, fields=None, **more):
    event = action and {"action": action, "on": on, "day": DAY, "at": AT, "fields": fields or {}}
    request = {**subject, "today": DAY, "state": state, "event": event, "fields": fields or {}}
    return json.loads(ask(json.dumps(request | more)))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_card_holds_its_answer_until_it_is_revealed(language):
    for name in bank():
        subject = {"kind": "card", "question": name, "language": language}
        reply = turn(subject)
        assert set(re.findall(r'<input[^>]* value="(\w+)"', reply["html"])) <= set("abcdef")
        for action in ("reveal", "pass", "hint", "hint"):  # Reveal does nothing before a try
            reply = turn(subject, reply["state"], action, 0)
            assert not re.search("Worked answer|解答。|rl-right", reply["html"])
        reply = turn(subject, reply["state"], "reveal", 0)
        assert re.search("Worked answer|解答。", reply["html"])
        assert [review["grade"] for review in reply["change"]["reviews"]] == ["C"]


def test_a_readers_text_stays_text():
    subject = {"kind": "card", "question": "cross-validation/duplicated_rows"}
    state = turn(subject, None, "check", 0, {"answer-0": "<img src=x> **b**"})["state"]
    assert "&lt;img src=x&gt; **b**" in turn(subject, state)["html"]


def test_a_press_meant_for_an_earlier_question_does_nothing():
    first = turn(SUBJECTS[1], seed=1)["state"]
    second = turn(SUBJECTS[1], first, "next", 1, seed=2)["state"]
    assert second["attempt"]["id"] != first["attempt"]["id"]
    assert turn(SUBJECTS[1], second, "pass", 1)["state"] == second


def test_what_comes_due_displaces_only_an_untouched_question():
    state = turn(SUBJECTS[1], seed=1)["state"]
    assert turn(SUBJECTS[1], state, fields={"answer-1": "a"}, stored=[VERSION_1])["state"] == state
    moved = turn(SUBJECTS[1], state, stored=[VERSION_1])["state"]
    assert moved["attempt"]["id"] == "svd-shrinkage/monotone"


def test_a_backup_is_offered_before_a_long_wait_only():
    attempt = Attempt("svd-shrinkage/share_kept", 0)
    subject, right = {"kind": "card", "question": attempt.id}, str(attempt.task.answer)
    answered = subject, None, "check", 0, {attempt.field: right}
    assert "data-export" not in turn(*answered)["html"]
    assert "data-export" in turn(*answered, stored=[VERSION_1])["html"]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject["kind"])
def test_random_presses_are_answered_and_junk_is_refused(subject):
    dice, reply, refused = Random(0), turn(subject), 0
    for seed in range(150):
        buttons = re.findall(r'<button[^>]* name="(\w+)"(?: value="(\d+)")?', reply["html"])
        action, on = dice.choice(buttons or [("check", "")])
        names = re.findall(r'name="(answer-\d+)"', reply["html"])
        fields = {name: dice.choice(["", "a", "b", "1", "1/0", "5%"]) for name in names}
        event = {"action": action, "on": int(on or 0), "day": DAY, "at": AT, "fields": fields}
        request = {**subject, "today": DAY, "seed": seed, "stored": [VERSION_1], "event": event}
        request |= {"state": reply["state"], "fields": fields}
        reply = json.loads(ask(json.dumps(request)))
        spoiled = json.loads(json.dumps(request))
        holder, key = dice.choice(list(places(spoiled)))
        holder[key] = dice.choice(JUNK)
        try:
            assert json.loads(ask(json.dumps(spoiled)))["html"]
        except BadRequest:
            refused += 1
    assert refused > 50


def test_the_quiz_adds_no_library_that_a_browser_lacks():
    script = (
        "import sys, regcore\nbefore = set(sys.modules)\n"
        "import lessons.quiz.page, lessons.quiz.overview, lessons.quiz.anki, "
        "lessons.recall.study, lessons.recall.merging\n"
        "print(sorted({'streamlit', 'scipy', 'pandas'} & set(sys.modules) - before))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"
