"""What means "missing": the usual markers, and codes that a title gives or the caller confirms."""

import re

import numpy as np
from numpy.typing import NDArray

from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import Ambiguous, note
from regcore.messages import listed

# Missing wherever they stand: only programs write these.
ERRORS = {"", "NaN", "<NA>", "\\N", "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!"}
# Missing among numbers or dates. Among words they may be categories, as NA is a region.
_WORDS = ["na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "#name?", "#null!"]
MARKERS = ERRORS.union(
    [form for word in _WORDS for form in (word, word.upper(), word.title())],
    ["NaT", "k.A.", "缺失", "无", "-", "--", "---", "–", "—", "?", ".", "..", "...", "…"],
)
_NINES = re.compile(r"-?99+(?:\.9+)?")
FAR = 3  # times the range of a column's other values


def announced(grid: Grid, first_row: int) -> tuple[str, ...]:
    """Codes that a title gives, as in "Missing data are indicated by -99.99 or -999"."""
    titles = map(" ".join, grid.rows(np.arange(min(first_row, 200))))
    said = " ".join(line for line in titles if re.search("(?i)missing|缺失", line))
    return tuple(dict.fromkeys(re.findall(r"(?<![\w.])-\d+(?:\.\d+)?", said)))


@np.errstate(all="ignore")
def suspects(values: NDArray[np.float64]) -> list[str]:
    """Repeated round values that stand apart: far from the rest, or its only negative."""
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    found: list[str] = []
    for low, high in [(1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (3, 0), (0, 3)]:
        rest = levels[low : max(len(levels) - high, 0)]
        if len(rest) < 2:
            continue
        ends, apart = [*range(low), *range(len(levels) - high, len(levels))], []
        for i in ends:
            code, gap = f"{levels[i]:.15g}", max(rest[0] - levels[i], levels[i] - rest[-1])
            nines = _NINES.fullmatch(code)
            far = gap > (0.5 if nines else FAR) * (rest[-1] - rest[0])
            negative = levels[i] <= -1 and rest[0] >= 0 and len(rest) >= 10
            is_round = levels[i] not in (0, 1) and levels[i] == round(levels[i], 2)
            if is_round and (far or negative) and (counts[i] > 1 or (nines and len(code) > 2)):
                apart.append(code)
        if len(apart) == len(ends) and (len(ends) == 1 or len(rest) > len(ends)):
            found += apart
    return list(dict.fromkeys(found))


def ambiguity(doubts: dict[str, list[str]], known: tuple[str, ...]) -> Ambiguous:
    """One question for the whole table, since any answer ends the asking."""
    codes = tuple(dict.fromkeys(code for found in doubts.values() for code in found))
    groups = [codes, *((code,) for code in codes[:5] if len(codes) > 1)]
    choices = [(known + group, note("are_missing", codes=listed(group))) for group in groups]
    choices.append((known, note("are_values", codes=listed(codes))))
    question = note("which_missing", column=listed(doubts), codes=listed(codes))
    return Ambiguous(question, "missing", tuple(choices))
