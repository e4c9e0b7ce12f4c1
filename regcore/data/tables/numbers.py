"""Reading a column of text as numbers, whichever decimal mark it uses."""

from contextlib import suppress

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

from regcore.data.tables.cells import Cells, joined, matches, replaced, sample

MAGNITUDES = {"[Kk]": 1e3, "万": 1e4, "M": 1e6, "亿": 1e8, "B": 1e9, "T": 1e12}
_MAGNITUDE = r"(\d) ?[KkMBT万亿]$"
# On their own, 3M and 4B may be a term and a class.
_SURE_MAGNITUDE = r"\d ?[Kk万亿]$|[$€£¥￥.,]\d+ ?[MBT]$"
_SPACE = "[ \u00a0\u202f\u2009]"


def _number(mark: str) -> str:
    """The pattern of a number with this decimal mark. Thousands come in threes, or as in India."""
    group = f"[{'.,'.strip(mark)} \u00a0\u202f\u2009'’]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    return rf"^[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?$"


NUMBER = {mark: _number(mark) for mark in ".,"}


def are_plain(cells: Cells, marks: str) -> bool:
    """Whether there are only digits, signs and these marks, so that no pattern is needed."""
    return not joined(cells).translate(None, b"0123456789eE+-" + marks.encode())


def _bare(cells: Cells) -> Cells:
    """Without currency and percent signs, and with any way of writing minus as "-"."""
    if are_plain(cells, ".,") and not pc.any(pc.ends_with(cells, "-")).as_py():
        return cells
    cells = replaced(replaced(cells, _MAGNITUDE, r"\1"), f"^'|{_SPACE}*[$€£¥￥]{_SPACE}*", "")
    cells = replaced(cells, rf"{_SPACE}*[%％](\)?)$", r"\1")
    return replaced(cells, r"^\((.*)\)$|^[−–](.*)$|^(.*)-$", r"-\1\2\3")


def evidence(cells: Cells) -> tuple[str | None, str | None]:
    """The decimal mark that the cells prove, or else a cell that reads two ways, like 1,234."""
    for part in (sample(cells), cells):
        if are_plain(part, ""):
            continue
        bare = _bare(part)
        point, comma = matches(bare, NUMBER["."]), matches(bare, NUMBER[","])
        if (point != comma).any():
            return ("." if point.sum() >= comma.sum() else ","), None
        if part is cells and (both := point & matches(bare, "[.,]")).any():
            return None, cells[int(np.argmax(both))].as_py()
    return None, None


def parse(cells: Cells, mark: str, surely: bool = False) -> NDArray[np.float64]:
    """The numbers, with NaN for each cell that is not one. 5% is 0.05, as in a spreadsheet."""
    if are_plain(cells, mark):
        with suppress(pa.ArrowInvalid):
            return _floats(cells, mark)
    bare = _bare(cells)
    valid = matches(bare, NUMBER[mark])
    values = np.full(len(cells), np.nan)
    values[valid] = _floats(replaced(bare.filter(valid), f"[^-+0-9eE{mark}]", ""), mark)
    values[matches(cells, "[%％]")] /= 100
    if matches(cells, _MAGNITUDE).any():
        surely = surely or bool(matches(cells, _SURE_MAGNITUDE).any())
        for letter, size in MAGNITUDES.items():
            values[matches(cells, letter + "$")] *= size if surely else np.nan
    return values


def _floats(cells: Cells, mark: str) -> NDArray[np.float64]:
    cells = pc.replace_substring(cells, ",", ".") if mark == "," else cells
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
