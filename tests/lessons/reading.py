"""Read a lesson's screen without a browser."""

from lessons.kit import Text
from lessons.kit.words import read
from scripts.rough_use import numbers_in

__all__ = ["Screen", "numbers_in"]


class Screen:
    """What a lab shows for a query, or for the name of a scene."""

    def __init__(self, lab, query=None, language="en"):
        query = lab.scene_query(query) if isinstance(query, str) else query or {}
        self.query = {name: str(value) for name, value in query.items()}
        self.t = Text(lab.folder, language)
        self.settings = lab.settings(self.query)
        self.stage = lab.stage(self.settings, self.t)
        self.frame = {s.name: s.position(self.query.get(s.name)) for s in self.stage.sliders}

    @property
    def sliders(self):
        return {s.name: float(s.values[self.frame[s.name]]) for s in self.stage.sliders}

    @property
    def caption(self):
        return read(self.stage.caption, self.frame)

    @property
    def rows(self):
        """Each row of numbers, as its label and its cells."""
        return [
            (read(row.label, self.frame), [read(cell, self.frame) for cell in row.cells])
            for table in self.stage.numbers
            for row in table.rows
        ]

    def row(self, label):
        """The numbers in the first row with this label."""
        return numbers_in(" ".join(next(cells for name, cells in self.rows if name == label)))

    @property
    def text(self):
        tables = [f"{label} {' '.join(cells)}" for label, cells in self.rows]
        return "\n".join([*tables, self.caption])
