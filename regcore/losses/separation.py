"""Classes are separable if some direction d has margins ±(d₀ + x·d) ≥ 0, not all of them zero.

The log-loss then falls for ever along d, so without a penalty no finite fit exists.
"""

import numpy as np

from regcore.arrays import Array, nonzero_or_one
from regcore.losses.logistic import LogLoss

SUSPECTS = 1000  # rows added at once to the search


def separates(problem: LogLoss, direction: Array) -> bool:
    """Whether moving this way helps some rows and harms none."""
    margins = problem.scores(direction) * (2 * problem.y - 1)
    return bool(margins.max() > 0 and margins.min() >= -1e-9 * margins.max())


def is_separable(problem: LogLoss, fit: Array) -> bool:
    """Seek a direction for the rows that `fit` gets most wrong, then add any that it fails."""
    from scipy.optimize import linprog  # a last resort, so fitting does not depend on scipy

    X, signs, intercept = problem.X, 2 * problem.y - 1, problem.intercept
    reach = np.append(1, nonzero_or_one(np.maximum(X.max(axis=0), -X.min(axis=0))))
    total = np.append(intercept * signs.sum(), signs @ X) / reach
    margins, held = problem.scores(fit) * signs, np.zeros(len(signs), dtype=bool)
    while True:
        held[np.argsort(margins)[:SUSPECTS]] = True
        design = np.column_stack([np.full(held.sum(), float(intercept)), X[held]])
        signed = design / reach * signs[held, None]
        best = linprog(-total, A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
        if best.x is None or total @ best.x <= 1e-6:
            return False
        best.x[0] *= intercept
        margins = np.where(held, np.inf, problem.scores(best.x / reach) * signs)
        if margins.min() > -1e-9:
            return True
