"""A total adds up: a label alone never drops a row."""

import numpy as np

from regcore.data.tables import numbers
from regcore.data.tables.cells import Cells, Rows, matches
from regcore.data.tables.grid import Grid
from regcore.data.tables.notes import note
from regcore.messages import Message

_SUM = r"(?i)^(?:.* )?(?:(?:sub-?)?totals?|summ?e?|gesamt\w*|insgesamt)\b|[总合小]计|总和|汇总"
_MEAN = r"(?i)^(?:mean|average|avg|mittelwert|平均值?|均值)\s*(?:\(.*\))?[:：]?$"


@np.errstate(all="ignore")
def find(grid: Grid, rows: Rows, columns: Rows, labels: Cells, notes: list[Message]) -> Rows:
    """The rows that are totals or averages."""
    if len(rows) < 3 or not len(columns):
        return rows[:0]
    labels = labels.take(rows)
    says_sum, says_mean = matches(labels, _SUM), matches(labels, _MEAN)
    said = says_sum | says_mean
    at = np.flatnonzero(said | (rows == rows[-1]))
    cells = [grid.columns[j].take(rows) for j in columns]
    values = np.column_stack([numbers.parse(c, numbers.evidence(c)[0] or ".") for c in cells])
    claimed = values[at]
    values[said] = np.nan
    most = np.isfinite(claimed).sum(axis=1) / 2

    # A subtotal covers the rows since the last one; a grand total covers all the others.
    sums, counts = np.nancumsum(values, axis=0)[at], np.cumsum(np.isfinite(values), axis=0)[at]
    parts = np.diff(sums, axis=0, prepend=0), np.diff(counts, axis=0, prepend=0)
    summed, averaged = np.zeros((2, *claimed.shape), bool)
    for total, count in [parts, (sums[-1], counts[-1])]:
        summed |= np.isclose(claimed, total, rtol=2e-3, atol=0) & (claimed != 0)
        averaged |= np.isclose(claimed, total / count, rtol=5e-3, atol=5e-3)
    found = says_sum[at] & summed.any(axis=1)
    found &= 2 * found.sum() >= says_sum.sum()  # or else the word is a name, and these are chance
    means = says_mean[at] & ((averaged | summed).sum(axis=1) > most)
    found |= means & (means.sum() == says_mean.sum())
    if not said[-1]:  # without a label, it must add up exactly, and in more than one way
        exact = np.isclose(2 * claimed[-1], sums[-1], rtol=1e-6, atol=0)
        agree = (exact & ((np.nan_to_num(values) != 0).sum(axis=0) > 3)).sum()
        gaps = grid.filled[rows[-1]] < grid.filled[rows[:-1]].min()
        found[-1] = agree > most[-1] and agree + gaps > 1
    elif says_sum[-1] and not found[-1]:
        notes.append(note("possible_totals", rows=rows[-1] + 1, text=grid.quote(rows[-1])))
    return rows[at[found]]
