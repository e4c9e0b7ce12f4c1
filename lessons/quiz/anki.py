"""The questions as a text file that Anki imports (File → Import)."""

import csv
import html
import io
from typing import Any

from lessons.kit import Text
from lessons.quiz.bank import bank
from lessons.recall.attempt import Attempt
from lessons.recall.tasks import Select

HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#tags column:4\n"


def anki_deck(language: str) -> str:
    """One draw of each question. Those that need a plot are left out."""
    from markdown_it import MarkdownIt  # only this export needs them
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).use(
        dollarmath_plugin, renderer=_for_mathjax
    )
    t, file = Text("recall", language), io.StringIO()
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    for name, (lesson, question) in bank().items():
        attempt = Attempt(lesson, question, seed=0)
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
        writer.writerow([f"regcore/{language}/{name}", *sides, f"regcore {name.split('/')[0]}"])
    return HEADER + file.getvalue()


def _for_mathjax(formula: str, options: dict[str, Any]) -> str:
    # Anki would read two closing braces as the end of a cloze.
    safe = html.escape(formula).replace("}}", "} }")
    return rf"\[{safe}\]" if options["display_mode"] else rf"\({safe}\)"
