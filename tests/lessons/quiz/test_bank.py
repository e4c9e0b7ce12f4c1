import csv
import io

import pytest

from lessons import catalog
from lessons.quiz.anki import anki_deck
from lessons.quiz.bank import bank, paper
from lessons.recall.tasks import Explain, Numeric, Select, draw
from tests.lessons.oracles import is_generated


def test_the_bank_is_large_fresh_and_of_every_kind():
    questions = [question for _, question in bank().values()]
    tasks = [draw(question, 0) for question in questions]
    assert 2 * sum(map(is_generated, questions)) >= len(questions) >= 80
    assert {type(task) for task in tasks} == {Numeric, Select, Explain}
    assert sum(bool(task.code) for task in tasks) >= 5 <= sum(bool(task.plot) for task in tasks)


@pytest.mark.parametrize("chapter", [*catalog.CHAPTERS, "all"])
def test_a_paper_repeats_and_covers_its_chapter(chapter):
    def printed(number):
        return [(a.id, a.words("prompt", "en"), a.options) for a in paper(chapter, number)]

    assert printed(1) == printed(1) != printed(2)
    assert {a.lesson.folder for a in paper(chapter, 1)} == set(
        catalog.CHAPTERS.get(chapter, catalog.FOLDERS)
    )
    assert len({name for name, *_ in printed(1)}) == len(printed(1)) >= 8


def test_the_anki_file_has_a_front_and_a_back_for_each_question_without_a_plot():
    *header, body = anki_deck("en").split("\n", 5)
    rows = list(csv.reader(io.StringIO(body), delimiter="\t"))
    assert header[:2] == ["#separator:tab", "#html:true"]
    assert len(rows) == sum(not draw(question, 0).plot for _, question in bank().values())
    assert all(
        len(row) == 4 and "Worked answer" in row[2] and "$" not in row[1] + row[2] for row in rows
    )
    assert r"\(" in body
