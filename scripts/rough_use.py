"""Drive every lesson with seeded random URLs: python -m scripts.rough_use [ROUNDS] [FIRST SEED]

The tests run a few rounds of this. Run more after changing a lesson or a solver.
"""

import contextlib
import io
import re
import sys
import warnings
from random import Random
from typing import Any

from lessons import catalog
from lessons.kit import Lesson, Text
from lessons.kit.controls import Listed, token
from lessons.kit.payload import pack
from lessons.kit.words import read
from regcore.messages import LANGUAGES

JUNK = ("", "-1", "1e308", "nan", "inf", "０", "1_1", "9e99_1", "<b>", "0_5", "%00", "min", "max")
NUMBER = re.compile(r"(?<![A-Za-z0-9_.])-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?")


def random_query(lesson: Lesson[Any], dice: Random) -> dict[str, str]:
    query = {}
    for control in lesson.controls:
        values = control.values() if isinstance(control, Listed) else ["0.1_1", "_3"]
        query[control.name] = (
            dice.choice(JUNK) if dice.random() < 0.1 else token(dice.choice(values))
        )
    return query


def faults(lesson: Lesson[Any], seed: int) -> list[str]:
    """A solver's warning is raised as an error, since it means an uncertified number."""
    dice = Random(f"{lesson.folder} {seed}")
    query, t = random_query(lesson, dice), Text(lesson.folder, dice.choice(LANGUAGES))
    settings = lesson.settings(query)
    with warnings.catch_warnings(action="error"):
        stage = lesson.stage(settings, t)
        found = ["the frames pass 500 KB"] * (len(pack(stage, t)) > 500_000)
    cells = [
        cell for table in stage.numbers for row in table.rows for cell in (row.label, *row.cells)
    ]
    for _ in range(20):
        frame = {
            s.name: dice.choice([0, len(s.values) - 1, dice.randrange(len(s.values))])
            for s in stage.sliders
        }
        caption = read(stage.caption, frame)
        screen = "\n".join([caption, *(read(cell, frame) for cell in cells)])
        if re.search(r"\bnan\b|\binf\b|\{\{", screen) or re.search(r"(?<!\w)–(?!\w)", caption):
            found.append(f"a missing value at {frame}: {caption}")
    sliders = {s.name: float(s.values[frame[s.name]]) for s in stage.sliders}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(lesson.snippet(settings, sliders), {})  # the lesson's own code
    if not set(numbers_in(output.getvalue())) <= set(numbers_in(screen)):
        found.append(f"the snippet printed {output.getvalue()!r} at {sliders}, beside {screen!r}")
    return [f"{lesson.folder} {t.language} {query}: {fault}" for fault in found]


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text.replace("−", "-"))]


if __name__ == "__main__":
    rounds, first = (*map(int, sys.argv[1:]), 0, 0)[:2]
    seeds = range(first, first + (rounds or 30))
    report = [
        f
        for folder in catalog.FOLDERS
        for seed in seeds
        for f in faults(catalog.lesson(folder), seed)
    ]
    sys.exit("\n".join(report) or 0)
