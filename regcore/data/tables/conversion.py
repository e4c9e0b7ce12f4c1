"""Turning one column of text into numbers, dates or words, with a note on each change.

A cell is erased only if it is a missing code, or a word that stands among numbers or dates.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]

from regcore.data.tables import dates, numbers
from regcore.data.tables.cells import Cells, Mask, Rows, among, lengths, matches, sample
from regcore.data.tables.missing import ERRORS, MARKERS, suspects
from regcore.data.tables.notes import TableError, note
from regcore.messages import Message, listed

MOSTLY = 2 / 3  # the share of cells that must be values for the rest to count as strays
FEW = 10  # a column that keeps repeating so few values holds categories


@dataclass(eq=False)
class Column:
    name: str
    heading: str  # as the file has it, perhaps empty
    cells: Cells
    rows: Rows
    stored: Mask  # cells that a workbook holds as numbers, so that their decimal mark is known
    leading: bool
    codes: tuple[str, ...]
    chosen: bool = False  # whether `kind` is the caller's choice

    def __post_init__(self) -> None:
        self.notes: list[Message] = []
        self.doubts: list[str] = []
        self.present = ~among(self.cells, MARKERS.union(self.codes))
        self.given = self.cells if self.present.all() else self.cells.filter(self.present)
        self.kind = self._kind()

    def _kind(self) -> str:
        if not len(self.given):
            return "text" if len(set(self.cells.unique().to_pylist()) - ERRORS) > 1 else "number"
        if dates.are_dates(self.given, self.heading, self.leading):
            return "date"
        some, long = sample(self.given), self.given.filter(lengths(self.given) > 3)
        # 000001 is a stock, and a number of 17 digits would be rounded.
        if matches(some, r"^\d+$").all() and matches(long, r"^0\d{3}|^\d{17}").any():
            return "code"
        return "number" if matches(some, r"^\PL*\d").mean() >= 1 / 4 else "text"

    def written(self) -> Cells:
        """The cells whose decimal mark is open to question."""
        return self.cells.filter(self.present & ~self.stored) if self.stored.any() else self.given

    def converted(self, way: Any) -> Any:
        """`way` is the decimal mark of numbers, or whether dates have the day first."""
        if self.kind == "number":
            return self.as_numbers(way or ".")
        return self.as_dates(bool(way)) if self.kind == "date" else self.as_text()

    def as_text(self) -> Any:
        if self.kind == "code":
            self._say("codes")
        absent = ERRORS.union(self.codes)
        self._say_markers(among(self.cells, absent))
        coded = self.cells.dictionary_encode()
        words = [np.nan if word in absent else word for word in coded.dictionary.to_pylist()]
        spelt = {word.lower(): word for word in words[::-1] if isinstance(word, str)}
        if len(spelt) == 2 and not self.chosen:  # Yes, No, yes and NO are two answers
            words, before = [spelt[w.lower()] if isinstance(w, str) else w for w in words], words
            if words != before:
                self._say("spellings", examples=listed(spelt.values()))
        # Python's strings, so that the frame keeps nothing in Arrow's memory pool.
        return pd.Series(np.array(words, object)[coded.indices.to_numpy()], dtype=object)

    def as_dates(self, dayfirst: bool) -> Any:
        values = np.full(len(self.cells), np.datetime64("NaT", "us"))
        values[self.present] = dates.parse(self.given, dayfirst)
        if not self._accept(~np.isnat(values), "stray_dates"):
            return self.as_text()
        first = int(np.argmax(~np.isnat(values)))
        text, value = self.cells[first].as_py(), str(values[first].astype("datetime64[D]"))
        if text and not text.startswith(value):
            self._say("dates", text=text, value=value)
        for key, pattern in [("short_years", dates.SHORT_YEAR), ("time_zones", dates.ZONED)]:
            if matches(sample(self.given), pattern).any():
                self._say(key)
        return values

    def as_numbers(self, mark: str) -> Any:
        values = np.full(len(self.cells), np.nan)
        written = self.written()
        values[self.present & ~self.stored] = numbers.parse(written, mark, self.chosen)
        if (stored := self.present & self.stored).any():
            values[stored] = numbers.parse(self.cells.filter(stored), ".")
        values[np.isinf(values)] = np.nan
        if not self._accept(~np.isnan(values), "stray_words"):
            self.doubts += suspects(values) if self.doubts else []
            return self.as_text()
        codes = pa.array([code.replace(",", ".") for code in self.codes], pa.string())
        if (coded := np.isin(values, numbers.parse(codes, "."))).any():  # -200 is -200.0 too
            values[coded] = np.nan
            self._say_markers(coded)
        if not self.present.any():
            self._say("all_missing")
        if not numbers.are_plain(written, point := mark.strip(",")):
            if (percent := matches(written, "[%％]")).any():
                self._say("percent" if percent.all() else "some_percent")
            elif (styled := matches(self.cells, f"[^-+0-9eE{point}]") & ~np.isnan(values)).any():
                at = int(np.argmax(styled))
                self._say("numbers", text=self.cells[at].as_py(), value=f"{values[at]:.12g}")
        self.doubts += suspects(values)
        whole = (values == np.floor(values)).all() and np.abs(values).max() < 2**53
        return values.astype(np.int64) if whole else values

    def _accept(self, read: Mask, key: str) -> bool:
        """Whether the cells that could not be read may count as missing."""
        if (strays := self.present & ~read).any():
            words = self.cells.filter(strays).unique()
            examples = listed(words[:6].to_pylist())
            fields = {"count": int(strays.sum()), "rows": listed(self.rows[strays] + 1)}
            if self.chosen and not read.any():
                raise TableError(note("wrong_type", column=self.name, examples=examples))
            levels = len(self.cells.filter(read).unique())
            graded = self.kind == "number" and levels <= FEW and 2 * levels < read.sum()
            mostly = read.sum() >= MOSTLY * self.present.sum() and not graded
            telling = words.filter(matches(words, r"\d"))  # 3+ and <0.01 are not missing
            if not self.chosen and (len(telling) or not mostly):
                if mostly and len(telling) <= FEW:
                    self.doubts += telling.to_pylist()
                if read.any():
                    self._say("mixed", examples=examples, **fields)
                return False
            self._say(key, examples=examples, **fields)
        self._say_markers(~self.present)
        return True

    def _say_markers(self, absent: Mask) -> None:
        if absent.any() and (markers := set(self.cells.filter(absent).unique().to_pylist()) - {""}):
            self._say("markers", examples=listed(sorted(markers)))

    def _say(self, key: str, **fields: object) -> None:
        self.notes.append(note(key, column=self.name, **fields))
