"""The result of reading a file."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from regcore.data.tables.notes import Note

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    frame: "pd.DataFrame"
    """Unique names; numbers are numeric, dates datetime64, the rest text with NaN for missing."""
    notes: tuple[Note, ...] = ()
    """Everything that was skipped, renamed, converted or dropped."""
    sheets: tuple[str, ...] = ()
    """Empty unless the file is a workbook."""
    sheet: str | None = None
    id_columns: tuple[str, ...] = ()
    """Columns of the frame that number or name the rows, and so should not be features."""
