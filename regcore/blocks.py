"""Fit from blocks of rows that never meet. `regcore.distributed` runs this on Dask."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import EPS, Array, nonzero_or_one
from regcore.fitting import solve_prepared
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty, checked_penalty
from regcore.prepare.centring import gram_of_moments, require_usable
from regcore.prepare.checking import Names, Sample, as_lams, as_sample
from regcore.prepare.moments import Moments, moments
from regcore.prepare.options import Keywords, Options
from regcore.results import Path


def block_moments(X: ArrayLike, y: ArrayLike) -> Moments:
    """All that a block has to send: its count, means and centred cross-products."""
    sample = as_sample(X, y)
    with np.errstate(all="ignore"):
        summary = moments(sample.X, sample.y)
    require_usable(Sample(sample.X, sample.y), summary.scatter.diagonal(), None)
    return summary


def squared_loss_options(keywords: Keywords) -> Options:
    options = Options.of(keywords)
    if options.loss != "squared":
        raise ValueError('loss must be "squared" to fit from blocks: log-loss needs the rows')
    return options


def path_from_moments(
    parts: Sequence[Moments],
    penalty: Penalty,
    lams: ArrayLike | None = None,
    *,
    names: Names = None,
    **keywords: Unpack[Keywords],
) -> Path:
    """Merge the blocks' moments, and solve as if all rows were on one machine."""
    options = squared_loss_options(keywords)
    if len({len(part.mean) for part in parts}) != 1:
        raise ValueError("parts must hold at least one block, all with the same columns")
    total = reduce(Moments.__add__, parts)
    checked_penalty(penalty, len(total.mean) - 1, names)
    gram, scaling = gram_of_moments([total], options.intercept, options.standardize)
    problem = Quadratic.from_gram(gram, _stand_in_rows(gram[0]))
    grid = None if lams is None else as_lams(lams)
    return solve_prepared(problem, scaling, penalty, grid, options, total.n).paths(names)[0]


def _stand_in_rows(gram: Array) -> Callable[[Any], tuple[Array, Array]]:
    """A square root of the Gram matrix of [X y] serves wherever a solver asks for rows."""

    def rows(_: int) -> tuple[Array, Array]:
        size = np.sqrt(gram.diagonal())
        strengths, directions = np.linalg.eigh(gram / np.outer(*[nonzero_or_one(size)] * 2))
        strengths[strengths < 8 * EPS * len(gram) * strengths[-1]] = 0
        root = (directions * np.sqrt(strengths)).T * size
        return root[:, :-1], root[:, -1]

    return rows
