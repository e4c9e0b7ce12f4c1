"""Fit a Dask array or DataFrame that is split by rows. No row leaves its worker.

This needs the extra `dask`. The loss is squared loss, and X may have no missing values.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Array, Indices, nonzero_or_one
from regcore.certificates import judge
from regcore.fitting import path_from_moments
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty, checked_penalty
from regcore.prepare.centring import Scaling, scaling_for
from regcore.prepare.checking import as_number, column_names
from regcore.prepare.moments import Moments, block_moments
from regcore.prepare.options import Keywords, squared_loss_options
from regcore.results import Fit, Path
from regcore.solvers.solution import Solution
from regcore.solvers.textbook.admm import Block, Factorised, Update, admm_rounds

try:
    import dask
    import distributed
except ImportError as error:
    raise ImportError('regcore.distributed needs Dask: pip install ".[dask]" in a clone') from error

_TARGET = "regcore target"


def path(
    X: Any, y: Any, penalty: Penalty, lams: ArrayLike | None = None, **keywords: Unpack[Keywords]
) -> Path:
    """Each block sends its centred moments once. They are merged, and solved exactly."""
    squared_loss_options(keywords)
    parts = [part for part in dask.compute(*_summaries(X, y)) if part is not None]
    return path_from_moments(parts, penalty, lams, names=column_names(X), **keywords)


def fit(
    X: Any,
    y: Any,
    penalty: Penalty,
    lam: float,
    *,
    method: Literal["moments", "consensus"] = "moments",
    **keywords: Unpack[Keywords],
) -> Fit:
    """By merged moments, or by consensus ADMM, in which only vectors cross the network."""
    if method not in ("moments", "consensus"):
        raise ValueError(f'method must be "moments" or "consensus", got {method!r}')
    if method == "moments":
        return path(X, y, penalty, [as_number(lam, "lam")], **keywords)[0]
    options, lams = squared_loss_options(keywords), np.array([as_number(lam, "lam")])
    workers = _Workers.of(_summaries(X, y), options.intercept, options.standardize)
    p = len(workers.variance) - 1
    checked_penalty(penalty, p, column_names(X))
    # ρ is a curvature, so the columns' typical variance is a good first guess.
    rho = float(np.exp(np.log(nonzero_or_one(workers.variance[:-1])).mean()))
    rounds = admm_rounds(workers.factorise, workers.sizes, penalty, lam, np.zeros(p), rho, True, 0)
    problem = _OnWorkers(None, np.zeros((1, p)), workers.variance[-1:], _no_rows, workers)
    problem.corr[:] = problem.residual_corr(np.zeros((1, 1, p)))[0]
    for done in range(0, options.max_iter, 10):
        last = deque(islice(rounds, min(10, options.max_iter - done)), maxlen=1)
        if not last:
            break
        coefs = last[0].z[None, None]
        verdicts = judge(problem, penalty, lams, coefs, options.tol)
        # A small gap alone still leaves the coefficients inexact.
        still = max(last[0].primal, last[0].dual / last[0].rho) <= 1e-9 * np.linalg.norm(coefs)
        if verdicts.converged.all() and (still or not coefs.any()):
            break
    solution = Solution.of(workers.scaling, penalty, lams, None, coefs, verdicts, options.tol)
    return solution.paths(column_names(X))[0][0]


def _summaries(X: Any, y: Any) -> list[Any]:
    if not (dask.is_dask_collection(X) and dask.is_dask_collection(y)):
        raise ValueError("X and y must be Dask arrays or DataFrames; use regcore.fit for others")
    if hasattr(X, "rechunk") != hasattr(y, "rechunk"):
        raise ValueError("X and y must both be Dask arrays, or a Dask DataFrame and Series")
    if not hasattr(X, "rechunk"):
        # Optimised apart, X and y could be split or shuffled differently: so join them first.
        if X.ndim != 2 or (y.ndim == 2 and len(y.columns) != 1):
            raise ValueError("X must be a DataFrame, and y a single column")
        frame = X.assign(**{_TARGET: y if y.ndim == 1 else y[y.columns[0]]})
        return [dask.delayed(_summarise_frame)(block) for block in frame.to_delayed()]
    if X.ndim == 2:
        X = X.rechunk({1: -1})
        if X.shape[0] == y.shape[0]:
            y = y.rechunk({0: X.chunks[0]})
    # Left unoptimised, X and y keep sharing the tasks that make them, so a block is made once.
    rows, targets = (
        list(np.ravel(np.array(each.to_delayed(optimize_graph=False), dtype=object)))
        for each in (X, y)
    )
    if len(rows) != len(targets):
        raise ValueError(f"X has {len(rows)} blocks of rows but y has {len(targets)}")
    return [dask.delayed(_summarise)(*pair) for pair in zip(rows, targets, strict=True)]


def _summarise(X: Any, y: Any) -> Moments | None:
    return block_moments(X, y) if len(X) or len(y) else None


def _summarise_frame(block: Any) -> Moments | None:
    return _summarise(block.drop(columns=_TARGET), block[_TARGET])


def _outline(part: Moments | None) -> tuple[float, Array, Array] | None:
    return None if part is None else (part.n, part.mean, part.scatter.diagonal().copy())


def _block(part: Moments, scaling: Scaling) -> Block:
    shift, gain = part.mean - scaling.centre[0], scaling.gain[0]
    gram = (part.scatter / part.n + np.outer(shift, shift)) * np.outer(gain, gain)
    return Block(gram[:-1, :-1], gram[-1, :-1])


def _residual_corr(block: Block, coefs: Array) -> Array:
    return block.corr - coefs @ block.gram


def _no_rows(_: int) -> tuple[Array, Array]:
    raise RuntimeError("the rows stay on the workers")


@dataclass(frozen=True)
class _Workers:
    client: Any
    blocks: Sequence[Any]  # futures
    sizes: Sequence[int]
    scaling: Scaling
    variance: Array  # of [X y] as the solver sees it

    @classmethod
    def of(cls, summaries: list[Any], intercept: bool, standardize: bool) -> "_Workers":
        try:
            client = distributed.get_client()
        except ValueError:
            raise ValueError('method="consensus" needs a running dask.distributed.Client') from None
        parts = client.compute(summaries)
        outlines = client.gather(client.map(_outline, parts))
        kept = [(part, *outline) for part, outline in zip(parts, outlines, strict=True) if outline]
        if not kept:
            raise ValueError("X is empty")
        total = reduce(Moments.__add__, (Moments(n, mean, np.diag(d)) for _, n, mean, d in kept))
        spread = total.scatter.diagonal() / total.n
        scaling = scaling_for(total.mean[None], spread[None], intercept, standardize)
        variance = (spread + (total.mean - scaling.centre[0]) ** 2) * scaling.gain[0] ** 2
        blocks = [client.submit(_block, part, scaling) for part, *_ in kept]
        return cls(client, blocks, [n for _, n, *_ in kept], scaling, variance)

    def each(self, function: Any, *arguments: Any) -> Array:
        return np.array(self.client.gather(self.client.map(function, *arguments, pure=False)))

    def factorise(self, rho: float) -> Update:
        ready = [self.client.submit(Block.factorised, block, rho) for block in self.blocks]
        return lambda targets: self.each(Factorised.update, ready, list(targets))


@dataclass(frozen=True)
class _OnWorkers(Quadratic):
    """Just enough of a problem to certify an answer."""

    workers: _Workers

    @cached_property
    def size(self) -> Array:
        return nonzero_or_one(np.sqrt(self.workers.variance[None, :-1]))

    @cached_property
    def least_curvature(self) -> float:
        """The whole Gram matrix is never in one place, so take the least that one could show."""
        return 1e-12

    def left_to_explain(self, coef: Array, ridge: float) -> float:
        return np.inf

    def restricted(self, columns: Indices) -> Quadratic:
        return self

    def residual_corr(self, coefs: Array) -> Array:
        blocks, sizes = self.workers.blocks, self.workers.sizes
        return np.average(
            self.workers.each(_residual_corr, blocks, [coefs] * len(blocks)), 0, sizes
        )
