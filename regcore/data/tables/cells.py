"""Questions to ask of a whole column of text at once.

Columns are Arrow arrays, so no Python loop ever runs over a large table's cells.
"""

import unicodedata
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

Cells: TypeAlias = Any  # a pyarrow.StringArray without nulls; pyarrow has no type hints
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]

# Loosely, a number or a date. It tells data from titles; `numbers` and `dates` are strict.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_SIGNS = "\\-+−–($€£¥￥ \u00a0\u202f"
VALUE = (
    rf"(?i)^(?:[{_SIGNS}'.,]*\d[\d{_SIGNS}).,'’%％/:年月日]*(?:[et][-+]?\d[-+\d:.]*)?(?:z|[ap]m)?"
    r"|[-+$]*[\d,]+\.\d+[kmbt万亿]|\d{4}[-: ]?[qhwm]\d[-\d]*|(?:[qh]\d[-/ ]+|\d[qh] ?)\d{2,4}"
    rf"|(?:\d+[- .]*)?{_MONTH}[-., ]*\d[\d,: ]*)$"
)
_FULL_WIDTH_NUMBER = "^[-.,/0-9－＋．，／]*[０-９．－][-.,/%0-9０-９－．，／％年月日]*$"
replaced = pc.replace_substring_regex


def matches(cells: Cells, pattern: str) -> Mask:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def among(cells: Cells, words: Iterable[str]) -> Mask:
    return pc.is_in(cells, pa.array(list(words), pa.string())).to_numpy(zero_copy_only=False)


def lengths(cells: Cells) -> NDArray[np.int32]:
    return pc.binary_length(cells).to_numpy()


def joined(cells: Cells) -> bytes:
    """All the cells end to end, which is how Arrow stores them."""
    _, offsets, text = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return text[ends[0] : ends[1]].to_pybytes() if text else b""


def sample(cells: Cells, size: int = 200) -> Cells:
    """Cells spread evenly down the column."""
    return cells.take(np.linspace(0, len(cells) - 1, min(size, len(cells)), dtype=int))


def trimmed(cells: Cells) -> Cells:
    """Without padding, full-width digits, or the ="…" that keeps a spreadsheet's code as text."""
    text = joined(cells)
    if not text.isascii() or any(space in text for space in b" \t\n\r\x1a"):
        cells = pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff\x1a")
    if not text.isascii() and (wide := matches(cells, _FULL_WIDTH_NUMBER)).any():
        plain = [unicodedata.normalize("NFKC", cell) for cell in cells.filter(wide).to_pylist()]
        cells = pc.replace_with_mask(cells, pa.array(wide), pa.array(plain))
    return replaced(cells, '^="(.*)"$', r"\1") if b"=" in text else cells
