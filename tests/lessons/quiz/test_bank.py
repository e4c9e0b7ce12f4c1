import hashlib

import pytest

from lessons import catalog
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


def test_released_chapters_keep_their_questions_and_numbers():
    """The paper on everything is not among them: it takes a question from each new lesson."""
    chapters = ("shrinkage", "sparsity", "choosing", "beyond")
    dealt = [(a.id, a.seed, a.options) for c in chapters for n in range(1, 21) for a in paper(c, n)]
    assert hashlib.sha256(repr(dealt).encode()).hexdigest()[:12] == "0b3d92db17ae"
