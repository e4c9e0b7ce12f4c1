"""The result of reading a file."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from regcore.messages import Message

if TYPE_CHECKING:
    import pandas as pd

    from regcore.data.tables.cells import Rows


@dataclass(frozen=True, eq=False)
class Table:
    frame: "pd.DataFrame"
    """Unique names; numbers are numeric, dates datetime64, the rest text with NaN for missing."""
    notes: tuple[Message, ...] = ()
    """Everything that was skipped, renamed, converted or dropped."""
    sheets: tuple[str, ...] = ()
    """Empty unless the file is a workbook."""
    sheet: str | None = None
    id_columns: tuple[str, ...] = ()
    """Columns of the frame that number or name the rows, and so should not be features."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The `header`, `missing` and, for text, `encoding` and `separator` used, guessed or given."""
    rows: "Rows | None" = None
    """The number in the sheet, from 1, of each row of the frame."""
