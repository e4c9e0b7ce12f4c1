"""What can be drawn in a panel, in data units.

Any `Value` or `Words` may be a table made with `by`, and then moves with its sliders.
A single number stands for all the points of a mark. NaN is not drawn.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lessons.kit.frames import Value
from lessons.kit.words import Words

# One colour per concept on every page; web/palette.css gives each its light and dark value.
CONCEPTS = ("least_squares", "ridge", "lasso", "elastic_net", "truth")
FOLD_PARTS = ("train", "gap", "validation", "test")
SERIES = tuple(f"series{i}" for i in range(10))  # for columns, folds and the like
COLORS = (*CONCEPTS, *FOLD_PARTS, *SERIES, "ink", "muted", "accent", "wrong")


@dataclass(frozen=True)
class Mark:
    _: KW_ONLY
    color: Words = "ink"
    opacity: float = 1
    width: float = 2.25  # of the stroke, in pixels
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    name: str | None = None  # puts it in the legend; prefer a direct label where one fits
    shown: Value = True
    upto: Value | None = None  # draw only the first so many points
    shift_x: Value | None = None  # moving a fixed shape costs less than redrawing it
    shift_y: Value | None = None


@dataclass(frozen=True)
class Line(Mark):
    """One line, or one per row if `y` has two axes."""

    x: Value
    y: Value
    label: Words | None = None
    label_at: float = 1  # 0 and 1 put it beside the plot's ends; between, above the line


@dataclass(frozen=True)
class Area(Mark):
    """A filled polygon, or one per row, with an outline."""

    x: Value
    y: Value
    fill: float = 0.18


@dataclass(frozen=True)
class Band(Mark):
    x: Value
    low: Value
    high: Value
    fill: float = 0.18


@dataclass(frozen=True)
class Dots(Mark):
    x: Value
    y: Value
    size: float = 5.5  # the radius, in pixels
    shape: Literal["circle", "square", "diamond", "triangle"] = "circle"
    hollow: bool = False
    control: str | None = None  # the `Points` control through which the reader moves them


@dataclass(frozen=True)
class Rects(Mark):
    x0: Value
    y0: Value
    x1: Value
    y1: Value
    hollow: bool = False


@dataclass(frozen=True)
class Arrows(Mark):
    x0: Value
    y0: Value
    x1: Value
    y1: Value
    head: bool = True


@dataclass(frozen=True)
class Label(Mark):
    x: Value
    y: Value
    text: Words
    anchor: Literal["start", "middle", "end"] = "middle"
    dx: float = 0  # in pixels
    dy: float = 0  # in pixels, downwards


@dataclass(frozen=True)
class Rule(Mark):
    """A vertical line at `x`, or a horizontal one at `y`, across the whole panel."""

    x: Value | None = None
    y: Value | None = None
    label: Words | None = None
    label_at: float = 1  # from 0 (bottom or left) to 1 (top or right)


def cursor(x: Value) -> Rule:
    """Where a slider stands on a panel's x axis."""
    return Rule(x=x, color="muted", width=1.5)


def bars(
    at: ArrayLike, size: Value, thickness: float = 0.7, *, horizontal: bool = False, **style: Any
) -> Rects:
    """Bars from zero to `size`, centred on `at`."""
    near, far = np.subtract(at, thickness / 2), np.add(at, thickness / 2)
    return Rects(0, near, size, far, **style) if horizontal else Rects(near, 0, far, size, **style)
