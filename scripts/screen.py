"""Read a lesson's screen without a browser."""

from collections.abc import Mapping
from typing import Any

from lessons.kit import Lab, Text
from lessons.kit.words import read
from scripts.rough_use import numbers_in


class Screen:
    """What a lab shows for a query, or for the name of a scene."""

    def __init__(
        self, lab: Lab[Any], query: Mapping[str, Any] | str | None = None, language: str = "en"
    ) -> None:
        query = lab.scene_query(query) if isinstance(query, str) else query or {}
        self.query = lab.linked({name: str(value) for name, value in query.items()})
        self.t = Text(lab.folder, language)
        self.settings = lab.settings(self.query)
        self.stage = lab.stage(self.settings, self.t)
        self.frame = {s.name: s.position(self.query.get(s.name)) for s in self.stage.sliders}

    @property
    def sliders(self) -> dict[str, float]:
        return {s.name: float(s.values[self.frame[s.name]]) for s in self.stage.sliders}

    @property
    def caption(self) -> str:
        return read(self.stage.caption, self.frame)

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        """Each row of numbers, as its label and its cells."""
        return [
            (read(row.label, self.frame), [read(cell, self.frame) for cell in row.cells])
            for table in self.stage.numbers
            for row in table.rows
        ]

    def row(self, label: str) -> list[float]:
        """The numbers in the first row with this label."""
        return numbers_in(" ".join(next(cells for name, cells in self.rows if name == label)))

    @property
    def text(self) -> str:
        tables = [f"{label} {' '.join(cells)}" for label, cells in self.rows]
        return "\n".join([*tables, self.caption])
