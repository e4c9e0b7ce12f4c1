"""The questions as a text file that Anki imports (File → Import)."""

import csv
import html
import io
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from msgspec import Struct

from lessons.kit import Text
from lessons.quiz.bank import bank
from lessons.recall.attempt import Attempt
from lessons.recall.tasks import Select
from regcore.messages import Language

# Anki names its plain note type in its own language, and passes over a name that it lacks.
# Every version creates a deck that a column names; one that a header names may have to exist.
HEADER = """\
#separator:tab
#html:true
#notetype:Basic
#notetype:基本型
#notetype:问答题
#guid column:1
#tags column:4
#deck column:5
"""


class Deck(Struct):
    language: Language = "en"


def anki(request: Deck) -> str:
    return anki_deck(request.language)


@cache
def anki_deck(language: str) -> str:
    """One draw of each question. Those that need a plot are left out."""
    markdown = MarkdownIt("commonmark", {"html": False}).use(
        dollarmath_plugin, renderer=_for_mathjax
    )
    t, file = Text("recall", language), io.StringIO()
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for name in bank():
        attempt = Attempt(name, seed=0)
        task, front, back = attempt.task, [attempt.words("prompt", language)], []
        if task.plot:
            continue
        if task.code:
            front.append(f"```\n{task.code}\n```")
        if isinstance(task, Select):
            options = attempt.lettered_options(language)
            front, back = [*front, *options.values()], [options[task.right]]
        back += [t(part, text=attempt.words(part, language)) for part in ("worked", "conditions")]
        sides = [markdown.render("\n\n".join(side)).strip() for side in (front, back)]
        tags, deck = f"regcore {name.split('/')[0]}", Text("quiz", language)("progress.deck")
        writer.writerow([f"regcore/{language}/{name}", *sides, tags, deck])
    return HEADER + file.getvalue()


def _for_mathjax(formula: str, options: dict[str, Any]) -> str:
    # Anki would read two closing braces as the end of a cloze.
    safe = html.escape(formula).replace("}}", "} }")
    return rf"\[{safe}\]" if options["display_mode"] else rf"\({safe}\)"
