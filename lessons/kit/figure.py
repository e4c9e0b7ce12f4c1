"""A stage: sliders, plots, numbers and a caption that move together."""

from collections.abc import Sequence
from dataclasses import dataclass

from lessons.kit.axes import Axis
from lessons.kit.frames import Slider
from lessons.kit.marks import Mark
from lessons.kit.words import Words


@dataclass(frozen=True)
class Panel:
    title: Words
    alt: str  # what the plot shows, for a reader who cannot see it
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # later ones are drawn on top
    equal: bool = False  # one unit is as long on x as on y
    drag_x: Slider | None = None  # dragging in the plot moves this slider to the pointer
    drag_y: Slider | None = None
    weight: float = 1  # its share of its row's width
    row: int = 0


@dataclass(frozen=True)
class Row:
    label: Words
    cells: Sequence[Words]
    color: Words | None = None


@dataclass(frozen=True)
class Numbers:
    rows: Sequence[Row]
    header: Sequence[Words] = ()  # one more than the cells: the first heads the labels
    colors: Sequence[str] = ()  # of the header above each cell


@dataclass(frozen=True)
class Stage:
    sliders: Sequence[Slider]
    panels: Sequence[Panel]
    numbers: Sequence[Numbers] = ()
    caption: Words = ""
    heights: Sequence[float] = (1,)  # each row's share of the height
