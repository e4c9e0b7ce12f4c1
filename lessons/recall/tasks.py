"""What a lesson's questions return.

A question is a function from a random generator to a task. Its name is its key in the
lesson's text, under [questions.<name>]: `prompt`, two `hints`, `worked` and `conditions`,
with `options` for a choice and one entry in `slips` for each known wrong answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from lessons.kit import Panel, Text


@dataclass(frozen=True)
class Task:
    _: KW_ONLY
    scene: str  # the scene that shows the answer, and disproves the slips
    slip_scenes: Mapping[str, str] = field(default_factory=dict)  # where another does it better
    given: Mapping[str, Any] = field(default_factory=dict)  # fills any placeholder
    working: Mapping[str, Any] = field(default_factory=dict)  # fills only `worked` and `slips`
    code: str | None = None  # a few lines to read; for "find the bug"
    plot: Callable[[Text], Panel] | None = None


@dataclass(frozen=True)
class Numeric(Task):
    """Right within 1%, or exactly if the answer is zero or `exact`. Fills {{answer}}."""

    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)  # what each known mistake gives
    exact: bool = False  # for counts
    percent: bool = False  # the answer is a percentage, so 75 and 75% are the same

    def matches(self, typed: float, value: float, slack: float = 1) -> bool:
        return bool(
            abs(typed - value) <= slack * (1e-9 if self.exact else 0.01) * abs(value) + 1e-12
        )

    def is_fair(self) -> bool:
        """Whether the answer and all slips can be told apart."""
        values = (self.answer, *self.slips.values())
        return not any(self.matches(a, b, slack=4) for a, b in combinations(values, 2))


@dataclass(frozen=True)
class Select(Task):
    """One of the text's `options`, shown in random order. Each wrong one has a slip."""

    right: str


@dataclass(frozen=True)
class Explain(Task):
    """Answered in words, and marked by the learner against `worked` and `conditions`."""


Question = Callable[[np.random.Generator], Task]


def draw(question: Question, seed: int) -> Task:
    """Draw again while a mistake would give the right answer, or look like another mistake."""
    rng = np.random.default_rng(seed)
    for _ in range(200):
        task = question(rng)
        if not isinstance(task, Numeric) or task.is_fair():
            return task
    raise ValueError(f"{question.__name__} never gives an answer that differs from its slips")
