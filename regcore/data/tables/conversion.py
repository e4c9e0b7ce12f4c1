"""Turning one column of text into numbers, dates or words, with a note on each change."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from numpy.typing import NDArray

from regcore.data.tables import dates, numbers
from regcore.data.tables.cells import (
    MISSING,
    MISSING_AMONG_VALUES,
    VALUE,
    Cells,
    Mask,
    Rows,
    among,
    joined,
    lengths,
    matches,
    sample,
)
from regcore.data.tables.notes import Note, listed, note

MOSTLY = 2 / 3  # the share of cells that must be values for the rest to count as strays


@dataclass(eq=False)
class Column:
    name: str
    heading: str
    """As the file has it, perhaps empty."""
    cells: Cells
    rows: Rows
    stored: Mask
    """Cells that a workbook holds as numbers, so that their decimal mark is known."""
    leading: bool

    def __post_init__(self) -> None:
        self.notes: list[Note] = []
        # Markers are short, so most columns of numbers need no look-up.
        short = lengths(self.cells) <= 7
        self.present = ~short
        self.present[short] = ~among(self.cells.filter(short), MISSING_AMONG_VALUES)
        self.given = self.cells if self.present.all() else self.cells.filter(self.present)
        self.kind = self._kind()

    def _kind(self) -> str:
        if not len(self.given):
            return "words" if (~among(self.cells, MISSING)).any() else "numbers"
        if dates.are_dates(self.given, self.heading, self.leading):
            return "dates"
        if dates.are_serials(self.given, self.heading):
            return "serials"
        some = sample(self.given)
        if matches(some, VALUE).mean() < 1 / 4:
            return "words"
        # 000001 is a stock, and a number of 17 digits would be rounded.
        if matches(some, r"^\d+$").all() and matches(self.given, r"^0\d{3}|^\d{17}").any():
            return "codes"
        return "numbers"

    def written(self) -> Cells:
        """The cells whose decimal mark is open to question."""
        return self.cells.filter(self.present & ~self.stored) if self.stored.any() else self.given

    def as_words(self) -> Any:
        if self.kind == "codes":
            self._say("codes")
        missing = among(self.cells, MISSING)
        self._say_markers(missing)
        return pd.Series(self.cells.to_pandas()).mask(missing)

    def as_dates(self, dayfirst: bool) -> Any:
        values = np.full(len(self.cells), np.datetime64("NaT", "us"))
        values[self.present] = dates.parse(self.given, dayfirst)
        if not self._accept(~np.isnat(values), "stray_dates"):
            return self.as_words()
        first = int(np.argmax(~np.isnat(values)))
        text, value = self.cells[first].as_py(), str(values[first].astype("datetime64[D]"))
        if not text.startswith(value):
            self._say("dates", text=text, value=value)
        if matches(sample(self.given), dates.SHORT_YEAR).any():
            self._say("short_years")
        if matches(sample(self.given), dates.ZONED).any():
            self._say("time_zones")
        return values

    def as_serial_dates(self) -> Any:
        values = np.full(len(self.cells), np.datetime64("NaT", "us"))
        days = np.datetime64("1899-12-30") + self.given.cast(pa.int64()).to_numpy()
        values[self.present] = days
        self._say("dates", text=self.given[0].as_py(), value=str(days[0]))
        self._say_markers(~self.present)
        return values

    def as_numbers(self, mark: str, preamble: str) -> Any:
        values = np.full(len(self.cells), np.nan)
        written = self.written()
        values[self.present & ~self.stored] = numbers.parse(written, mark)
        if self.stored.any():
            values[self.stored] = numbers.parse(self.cells.filter(self.stored), ".")
        values[np.isinf(values)] = np.nan
        if not self._accept(~np.isnan(values), "stray_words"):
            return self.as_words()
        if not self.present.any():
            self._say("all_missing")
            return values
        self._say_signs(written, mark)
        self._drop_sentinels(values, preamble)
        whole = (values == np.floor(values)).all() and np.abs(values).max() < 2**53
        return values.astype(np.int64) if whole else values

    def _accept(self, read: Mask, key: str) -> bool:
        """Whether enough cells were read. The others are reported, and their rows kept."""
        strays = self.present & ~read
        if strays.any():
            examples = listed(self.cells.filter(strays).unique()[:6].to_pylist())
            fields = {"count": int(strays.sum()), "rows": listed(self.rows[strays] + 1)}
            if read.sum() < MOSTLY * self.present.sum():
                if read.any():
                    self._say("mixed", examples=examples, **fields)
                return False
            self._say(key, examples=examples, **fields)
        self._say_markers(~self.present)
        return True

    def _drop_sentinels(self, values: NDArray[np.float64], preamble: str) -> None:
        """Factor files write −99.99 for a missing return, and say so if they also use −999."""
        codes = (-99.99, -999, -9999)
        if not (values <= -99.99).any():
            return
        lowest = values[~np.isin(values, codes) & ~np.isnan(values)].min(initial=0)
        for code in codes:
            if (found := values == code).any():
                announced = re.search(re.escape(str(code)) + r"(?!\d)", preamble)
                if announced or (code == -99.99 and lowest >= -100):
                    values[found] = np.nan
                    self._say("sentinel", count=int(found.sum()), value=code)
                elif lowest > code:
                    self._say("possible_sentinel", count=int(found.sum()), value=code)

    def _say_signs(self, written: Cells, mark: str) -> None:
        text = joined(written)
        if mark == "," and b"," in text:
            self._say("decimal_commas")
        groups = numbers.OTHER_MARK[mark] + " '"
        if (
            any(g in text for g in groups.encode())
            and matches(written, rf"\d[{groups}]\d{{3}}").any()
        ):
            self._say("thousands")
        if b"%" in text or "％".encode() in text:
            self._say("percent" if matches(written, "[%％]").all() else "some_percent")
        if (b"$" in text or not text.isascii()) and matches(written, numbers.CURRENCY).any():
            self._say("currency")
        if b"(" in text and matches(written, r"\(.*\d.*\)").any():
            self._say("brackets")

    def _say_markers(self, missing: Mask) -> None:
        marked = missing & (lengths(self.cells) > 0)
        if marked.any():
            markers = sorted(self.cells.filter(pa.array(marked)).unique().to_pylist())
            self._say("markers", examples=listed(markers))

    def _say(self, key: str, **fields: object) -> None:
        self.notes.append(note(key, column=self.name, **fields))
