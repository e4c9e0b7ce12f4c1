"""Reading a column of text as numbers, whichever decimal mark it uses."""

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

from regcore.data.tables.cells import Cells, joined, matches, replaced, sample
from regcore.data.tables.notes import Ambiguous, note

OTHER_MARK = {".": ",", ",": "."}
CURRENCY = "[$€£¥￥]"
MAGNITUDES = {"[Kk]": 1e3, "万": 1e4, "M": 1e6, "亿": 1e8, "B": 1e9, "T": 1e12}
_MAGNITUDE = r"(\d) ?[KkMBT万亿]$"
# On their own, 3M and 4B may be a term and a class.
_SURE_MAGNITUDE = r"\d ?[Kk万亿]$|[$€£¥￥.,]\d+ ?[MBT]$"
_SPACE = "[ \u00a0\u202f\u2009]"


def _number(mark: str) -> str:
    """The pattern of a number with this decimal mark. Thousands come in threes, or as in India."""
    group = f"[{OTHER_MARK[mark]} \u00a0\u202f\u2009'’]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    return rf"^[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?$"


NUMBER = {mark: _number(mark) for mark in OTHER_MARK}


def _bare(cells: Cells) -> Cells:
    """Without currency and percent signs, and with any way of writing minus as "-"."""
    plain = not joined(cells).translate(None, b"0123456789.,eE+-")
    if plain and not pc.any(pc.ends_with(cells, "-")).as_py():
        return cells
    cells = replaced(replaced(cells, _MAGNITUDE, r"\1"), f"^'|{_SPACE}*{CURRENCY}{_SPACE}*", "")
    cells = replaced(cells, rf"{_SPACE}*[%％](\)?)$", r"\1")
    return replaced(cells, r"^\((.*)\)$|^[−–](.*)$|^(.*)-$", r"-\1\2\3")


def evidence(cells: Cells) -> tuple[str | None, str | None]:
    """The decimal mark that the cells prove, or else a cell that reads two ways, like 1,234."""
    for part in (sample(cells), cells):
        text = joined(part)
        if b"." not in text and b"," not in text:
            continue
        bare = _bare(part)
        point, comma = matches(bare, NUMBER["."]), matches(bare, NUMBER[","])
        if (point != comma).any():
            return ("." if point.sum() >= comma.sum() else ","), None
        if part is cells and (both := point & matches(bare, "[.,]")).any():
            return None, cells[int(np.argmax(both))].as_py()
    return None, None


def ambiguity(column: str, cell: str) -> Ambiguous:
    choices = []
    for mark, key in [(".", "decimal_point"), (",", "decimal_comma")]:
        value = parse(pa.array([cell]), mark)[0]
        choices.append((mark, note(key, text=cell, value=f"{value:.12g}")))
    return Ambiguous(note("which_decimal", column=column, text=cell), "decimal", tuple(choices))


def parse(cells: Cells, mark: str, surely: bool = False) -> NDArray[np.float64]:
    """The numbers, with NaN for each cell that is not one. 5% is 0.05, as in a spreadsheet."""
    if not joined(cells).translate(None, b"0123456789eE+-" + mark.encode()):
        try:  # the usual case needs no patterns
            return _floats(cells, mark)
        except pa.ArrowInvalid:
            pass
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


def signs(cells: Cells, mark: str) -> list[str]:
    """The keys of notes on how these numbers were written."""
    if not joined(cells).translate(None, b"0123456789eE+-" + b"." * (mark == ".")):
        return []
    patterns = {
        "decimal_commas": "," if mark == "," else "$.",
        "thousands": rf"\d[{OTHER_MARK[mark]} ']\d{{3}}",
        "percent" if matches(cells, "[%％]").all() else "some_percent": "[%％]",
        "currency": CURRENCY,
        "brackets": r"\(.*\d.*\)",
        "magnitudes": _MAGNITUDE,
    }
    return [key for key, pattern in patterns.items() if matches(cells, pattern).any()]
