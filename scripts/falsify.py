"""Show that the tests notice false text: python -m scripts.falsify

In memory, each lesson gets a false formula, a wrong option as its prediction's right one, and a
wrong answer to a choice question. Each of the three must then fail one of that lesson's own tests.
"""

import re
import sys
from collections import defaultdict

import pytest

from lessons import catalog
from lessons.kit import Text
from lessons.kit.text import entries
from lessons.recall.tasks import Select, draw

SIGNS = {"formula": "no longer says", "prediction": "confirm_prediction", "answer": "_choice"}


def falsify(folder: str) -> None:
    written = entries(folder, "en")  # cached, so every test sees the change

    def swap(prefix: str, right: str) -> None:
        wrong = next(name for name in Text(folder).names_under(prefix) if name != right)
        a, b = f"{prefix}.{right}", f"{prefix}.{wrong}"
        written[a], written[b] = written[b], written[a]

    written["derivation"] = re.sub(
        r"(?s)\$\$(.*?)\$\$",
        lambda formula: re.sub(r"=|\+|-|\\le", lambda sign: f"{sign[0]} 2", formula[0], count=1),
        written["derivation"],
    )
    swap("predict.options", "right")
    for question in catalog.lesson(folder).questions:
        if isinstance(task := draw(question, 0), Select):
            swap(f"questions.{question.__name__}.options", task.right)


class Failures:
    def __init__(self) -> None:
        self.noticed: dict[str, set[str]] = defaultdict(set)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        kinds = {kind for kind, sign in SIGNS.items() if sign in report.longreprtext}
        self.noticed[report.nodeid.split("/")[2]] |= kinds


if __name__ == "__main__":
    for each in catalog.FOLDERS:
        falsify(each)
    folders, failures = [f"tests/lessons/{each}" for each in catalog.FOLDERS], Failures()
    pytest.main(
        ["-p", "no:terminal", "-o", "addopts=--import-mode=importlib", *folders], [failures]
    )
    missed = [
        f"{f}: {kind}" for f in catalog.FOLDERS for kind in SIGNS.keys() - failures.noticed[f]
    ]
    print(f"{len(SIGNS) * len(folders) - len(missed)} of {len(SIGNS) * len(folders)} were noticed")
    sys.exit("\n".join(missed) or 0)
