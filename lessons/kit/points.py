"""Points that the reader can drag, add and remove. web/points.js is the browser's side."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons.kit.controls import Control, token
from lessons.kit.text import Text

NUMBER = r"-?\d{1,4}(?:\.\d{1,2})?"
FEWEST, MOST = 3, 30  # so many still fit a GET's query, and a QR code
TOKEN = rf"^{NUMBER}_{NUMBER}(?:\*{NUMBER}_{NUMBER}){{{FEWEST - 1},{MOST - 1}}}$"


@dataclass(frozen=True)
class Placed:
    """Where the reader has put the points. It is empty, and false, until they move one."""

    pairs: tuple[tuple[float, float], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.pairs)

    def __str__(self) -> str:
        return "*".join(f"{token(x)}_{token(y)}" for x, y in self.pairs)


@dataclass(frozen=True)
class Points(Control):
    """Moves the `Dots` whose `control` names it. Among the controls it is a button to undo that."""

    x: tuple[float, float]  # a point stays within these
    y: tuple[float, float]
    step: tuple[float, float]  # how far an arrow key moves it
    sample: str | None = None  # the control that draws other points, and so undoes the moves

    def parse(self, text: str, default: Any) -> Any:
        if not re.fullmatch(TOKEN, text, re.ASCII):
            return default
        pairs = np.array([pair.split("_") for pair in text.split("*")], dtype=float)
        low, high = zip(self.x, self.y, strict=True)
        return Placed(tuple((x, y) for x, y in pairs.clip(low, high).tolist()))

    def describe(self, t: Text) -> dict[str, Any]:
        return super().describe(t) | {
            "script": "kit/web/points.js",
            "pattern": TOKEN,
            "bounds": [self.x, self.y],
            "step": self.step,
            "sample": self.sample,
            "fewest": FEWEST,
            "most": MOST,
            "text": t.shared("points"),
        }
