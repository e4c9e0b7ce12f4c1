"""A file as a rectangle of text, before anything is known about the table inside it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regcore.data.tables.cells import Cells, Mask, Rows, lengths
from regcore.messages import shortened


@dataclass(frozen=True, eq=False)
class Grid:
    """Row i of the grid is row i + 1 of the file, as a spreadsheet would number it."""

    columns: list[Cells]
    widths: Rows
    """How many cells the file gave for each row; the rest are padding."""
    reading: dict[str, str] = field(default_factory=dict)
    """The encoding and separator of a text file."""
    stored: list[Mask] | None = None
    """For each column of a sheet, the cells that the workbook holds as numbers."""

    @cached_property
    def filled(self) -> Rows:
        """How many cells of each row are not empty."""
        count = np.zeros(len(self.widths), np.intp)
        for column in self.columns:
            count += lengths(column) > 0
        return count

    def rows(self, indices: Rows) -> list[tuple[str, ...]]:
        return list(zip(*(c.take(indices).to_pylist() for c in self.columns), strict=True))

    def quote(self, index: int) -> str:
        """The start of a row, for a message."""
        cells = (column[int(index)].as_py() for column in self.columns)
        return shortened(" ".join(cell for cell in cells if cell))
