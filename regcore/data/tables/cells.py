"""Questions to ask of a whole column of text at once.

Columns are Arrow arrays, so no Python loop ever runs over a large table's cells.
"""

import re
import unicodedata
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from numpy.typing import NDArray

Cells: TypeAlias = Any  # a pyarrow.StringArray without nulls; pyarrow has no type hints
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]

_MARKERS = ["", "na", "n/a", "n.a.", "nan", "nat", "null", "<na>", "\\N", "缺失", "k.A."]
_MARKERS += ["-", "--", "---", "–", "—", "?", ".", "..", "...", "…"]
_MARKERS += ["#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"]
MISSING = frozenset(m for word in _MARKERS for m in (word, word.upper())) | {"NaN", "NaT", "Null"}
# In a column of words these may be categories.
MISSING_AMONG_VALUES = MISSING | {"None", "none", "missing", "Missing", "nil", "无"}

# Loosely, a number or a date. It tells data from titles; `numbers` and `dates` are strict.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_SIGNS = "\\-+−–($€£¥￥ \u00a0\u202f"
VALUE = (
    rf"(?i)^(?:[{_SIGNS}'.,]*\d[\d{_SIGNS}).,'’%％/:年月日etzqm]*(?:[ap]m)?"
    rf"|(?:\d+[- .]+)?{_MONTH}[-., ]+\d[\d,: ]*)$"
)
_FULL_WIDTH_NUMBER = "^[-.,/0-9－＋．，／]*[０-９．－][-.,/%0-9０-９－．，／％年月日]*$"
is_value = re.compile(VALUE).match


def mask(answers: Any) -> Mask:
    return answers.to_numpy(zero_copy_only=False)


def matches(cells: Cells, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(cells, pattern))


def among(cells: Cells, words: frozenset[str]) -> Mask:
    return mask(pc.is_in(cells, pa.array(list(words), pa.string())))


def lengths(cells: Cells) -> NDArray[np.int32]:
    return pc.binary_length(cells).to_numpy()


def replaced(cells: Cells, pattern: str, replacement: str) -> Cells:
    return pc.replace_substring_regex(cells, pattern, replacement)


def joined(cells: Cells) -> bytes:
    """All the cells end to end, which is how Arrow stores them."""
    _, offsets, text = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)[[cells.offset, cells.offset + len(cells)]]
    return text[ends[0] : ends[1]].to_pybytes()


def with_points(cells: Cells) -> Cells:
    """Commas turned to points. No cell changes length, so the text is rewritten in one piece."""
    _, offsets, _ = cells.buffers()
    starts = np.frombuffer(offsets, np.int32)[cells.offset : cells.offset + len(cells) + 1]
    text = joined(cells).translate(bytes.maketrans(b",", b"."))
    return pa.StringArray.from_buffers(
        len(cells), pa.py_buffer(starts - starts[0]), pa.py_buffer(text)
    )


def sample(cells: Cells, size: int = 200) -> Cells:
    """Cells spread evenly down the column."""
    if len(cells) <= size:
        return cells
    return cells.take(np.linspace(0, len(cells) - 1, size).astype(int))


def trimmed(cells: Cells) -> Cells:
    """Without padding, full-width digits, or the ="…" that keeps a spreadsheet's code as text."""
    text = joined(cells)
    if not text.isascii() or any(space in text for space in (b" ", b"\t", b"\n", b"\r")):
        cells = pc.utf8_trim(cells, " \t\r\n\u00a0\u202f\u3000\u200b\ufeff")
    if not text.isascii() and (wide := matches(cells, _FULL_WIDTH_NUMBER)).any():
        plain = [unicodedata.normalize("NFKC", cell) for cell in cells.filter(wide).to_pylist()]
        cells = pc.replace_with_mask(cells, pa.array(wide), pa.array(plain))
    return replaced(cells, '^="(.*)"$', r"\1") if b"=" in text else cells
