"""How often each column is selected when the rows change (Meinshausen and Bühlmann, 2010)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Frozen
from regcore.fitting import Task
from regcore.penalties.base import Penalty
from regcore.prepare.checking import Names, as_count
from regcore.prepare.options import Keywords
from regcore.results import labels

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

AT_ONCE = 100  # resamples; more would hold all their paths in memory


@dataclass(frozen=True, eq=False)
class Stability(Frozen):
    lams: Array
    frequencies: Array  # one row per λ
    converged: bool
    names: Names

    def to_frame(self) -> "DataFrame":
        """The frequencies: a row for each λ, and a column for each column of X."""
        from regcore.display import tables

        names = labels(self.names, self.frequencies.shape[1])
        return tables.by_lam(self.lams, names, self.frequencies)

    def plot(self) -> "Figure":
        from regcore.display import plots

        names, title = labels(self.names, self.frequencies.shape[1]), "share of resamples selected"
        if len(self.lams) == 1:
            return plots.bars(self.frequencies[0], names, title)
        return plots.lines(self.lams, self.frequencies, names, title)


def stability_selection(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    lams: ArrayLike | None = None,
    resamples: int = 100,
    seed: int = 0,
    *,
    method: Literal["half", "bootstrap"] = "half",
    impute: bool = False,
    **keywords: Unpack[Keywords],
) -> Stability:
    """The share of resamples in which each coefficient is not zero.

    A resample is half of the rows, or n rows drawn with replacement. It is centred, and if
    asked filled and scaled, by its own rows. The rows must be independent.
    """
    task = Task.of(X, y, penalty, impute, keywords)
    n, rng = len(task.sample.y), np.random.default_rng(as_count(seed, "seed", 0))
    if method not in ("half", "bootstrap"):
        raise ValueError(f'method must be "half" or "bootstrap", got {method!r}')
    if n < 4:
        raise ValueError(f"X needs at least 4 rows to resample, but has {n}")
    grid, total = task.grid(lams), as_count(resamples, "resamples")
    counts, converged = np.zeros((len(grid), task.sample.X.shape[1])), True
    for done in range(0, total, AT_ONCE):
        subsets = [
            rng.permutation(n)[: n // 2] if method == "half" else rng.integers(n, size=n)
            for _ in range(min(AT_ONCE, total - done))
        ]
        for path in task.paths(grid, subsets):
            counts += path.coefs != 0
            converged &= path.converged
    return Stability(grid, counts / total, converged, task.sample.names)
