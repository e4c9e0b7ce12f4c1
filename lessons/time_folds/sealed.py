"""The button that opens the sealed test. web/sealed.js keeps its count of looks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lessons.kit import Text
from lessons.kit.controls import Control, token

TOKEN = r"^(\d{1,9}(?:\.\d{1,12})?(?:e[-+]?\d{1,2})?)?_([1-9]\d{0,2})$"


@dataclass(frozen=True)
class Committed:
    """The λ that the learner committed to, if any, and how many looks they have had."""

    value: float | None = None
    looks: int = 0

    def __str__(self) -> str:
        return f"{'' if self.value is None else token(self.value)}_{self.looks}"


@dataclass(frozen=True)
class Commit(Control):
    slider: str
    sample: Sequence[str]  # the controls that decide which rows are sealed

    def parse(self, text: str, default: Any) -> Any:
        match = re.fullmatch(TOKEN, text, re.ASCII)
        return Committed(float(match[1]) if match[1] else None, int(match[2])) if match else default

    def url_names(self) -> Sequence[str]:
        return (self.name, "looks")

    def describe(self, t: Text) -> dict[str, Any]:
        own = {"slider": self.slider, "sample": self.sample, "pattern": TOKEN}
        return super().describe(t) | own | {"script": "time_folds/web/sealed.js"}
