"""Turn what a solver found into results in the caller's units."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regcore.arrays import Array, Indices, every
from regcore.certificates import ConvergenceWarning, Verdicts
from regcore.penalties.base import Penalty
from regcore.penalties.factored import net_share
from regcore.prepare.centring import Scaling
from regcore.prepare.checking import Names
from regcore.results import Path


@dataclass(frozen=True)
class Solution:
    means: Array  # of each problem's columns
    lams: Array
    fields: tuple[NDArray[Any], ...]  # those of a Path, each with a first axis of problems

    @classmethod
    def of(
        cls,
        scaling: Scaling,
        penalty: Penalty,
        lams: Array,
        levels: Array | None,
        coefs: Array,
        verdicts: Verdicts,
        tol: float,
    ) -> "Solution":
        """`levels` are the intercepts on centred columns, where the loss has to fit them."""
        if not every(verdicts.converged):
            warnings.warn(
                f"{np.count_nonzero(~verdicts.converged)} fit(s) did not converge: the worst "
                f"certificate is {verdicts.value[~verdicts.converged].max():.2g} and tol is "
                f"{tol:g}. Raise max_iter, or pass standardize=True; nearly dependent "
                "columns may need a larger lam.",
                ConvergenceWarning,
                stacklevel=5,
            )
        intercepts, coefs = scaling.to_caller_units(coefs, tied=net_share(penalty) is None)
        if levels is not None:
            intercepts += levels
        return cls(
            scaling.mean[:, :-1],
            lams,
            (intercepts, coefs, verdicts.converged, verdicts.value, verdicts.is_gap),
        )

    def reordered(self, order: Indices) -> "Solution":
        return Solution(
            self.means, self.lams[order], tuple(field[:, order] for field in self.fields)
        )

    def paths(
        self, names: Names, classes: NDArray[Any] | None = None, impute: bool = False
    ) -> list[Path]:
        return [
            Path(
                names,
                self.means[k] if impute else None,
                classes,
                self.lams,
                *[field[k] for field in self.fields],
            )
            for k in range(len(self.means))
        ]
