"""Reading a column of text as numbers, whichever decimal mark it uses."""

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

from regcore.data.tables.cells import Cells, joined, matches, replaced, sample, with_points
from regcore.data.tables.notes import Ambiguous, note

OTHER_MARK = {".": ",", ",": "."}
CURRENCY = "[$€£¥￥]"
_SPACE = "[ \u00a0\u202f\u2009]"


def _number(mark: str) -> str:
    """The pattern of a number with this decimal mark. Thousands come in threes, or as in India."""
    group = f"[{OTHER_MARK[mark]} \u00a0\u202f\u2009'’]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    return rf"^[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?$"


NUMBER = {mark: _number(mark) for mark in OTHER_MARK}


def _bare(cells: Cells) -> Cells:
    """Without currency and percent signs, and with any way of writing minus as "-"."""
    if not joined(cells).translate(None, b"0123456789.,eE+-") and not _ends_in_minus(cells):
        return cells
    cells = replaced(cells, f"^'|{_SPACE}*{CURRENCY}{_SPACE}*", "")
    cells = replaced(cells, rf"{_SPACE}*[%％](\)?)$", r"\1")
    return replaced(cells, r"^\((.*)\)$|^[−–](.*)$|^(.*)-$", r"-\1\2\3")


def _ends_in_minus(cells: Cells) -> bool:
    return pc.any(pc.ends_with(cells, "-")).as_py()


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


def parse(cells: Cells, mark: str) -> NDArray[np.float64]:
    """The numbers, with NaN for each cell that is not one. 5% is 0.05, as in a spreadsheet."""
    text = joined(cells)
    if not text.translate(None, b"0123456789eE+-" + mark.encode()):
        try:  # the usual case needs no patterns
            return _floats(with_points(cells) if mark == "," else cells)
        except pa.ArrowInvalid:
            pass
    bare = _bare(cells)
    valid = matches(bare, NUMBER[mark])
    digits = replaced(bare.filter(valid), f"[^-+0-9eE{mark}]", "")
    values = np.full(len(cells), np.nan)
    values[valid] = _floats(with_points(digits))
    if b"%" in text or "％".encode() in text:
        values[matches(cells, "[%％]")] /= 100
    return values


def _floats(cells: Cells) -> NDArray[np.float64]:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
