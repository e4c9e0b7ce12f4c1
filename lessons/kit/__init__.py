"""What lessons are built from. Nothing exported here imports Streamlit."""

from lessons.kit.axes import Axis, lam_axis, on_log_axis
from lessons.kit.controls import Choice, Redraw, Toggle
from lessons.kit.figure import Numbers, Panel, Row, Stage
from lessons.kit.frames import Slider, Table, Value, by
from lessons.kit.lesson import Lab, Lesson, Step
from lessons.kit.marks import (
    SERIES,
    Area,
    Arrows,
    Band,
    Dots,
    Label,
    Line,
    Mark,
    Rects,
    Rule,
    bars,
    cursor,
)
from lessons.kit.points import Placed, Points
from lessons.kit.shapes import ellipses
from lessons.kit.text import Text
from lessons.kit.words import Words, num, pick

__all__ = [
    "SERIES",
    "Area",
    "Arrows",
    "Axis",
    "Band",
    "Choice",
    "Dots",
    "Lab",
    "Label",
    "Lesson",
    "Line",
    "Mark",
    "Numbers",
    "Panel",
    "Placed",
    "Points",
    "Rects",
    "Redraw",
    "Row",
    "Rule",
    "Slider",
    "Stage",
    "Step",
    "Table",
    "Text",
    "Toggle",
    "Value",
    "Words",
    "bars",
    "by",
    "cursor",
    "ellipses",
    "lam_axis",
    "num",
    "on_log_axis",
    "pick",
]
