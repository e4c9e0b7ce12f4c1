"""The fused lasso, a·‖b‖₁ + (1 − a)·Σ|b[j+1] − b[j]| (Tibshirani et al., 2005)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regcore.arrays import Array
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import soft_threshold
from regcore.penalties.total_variation import total_variation_prox
from regcore.prepare.checking import as_number


@dataclass(frozen=True)
class FusedLasso(Penalty):
    """Neighbouring columns are drawn to the same coefficient. a is `l1_ratio`."""

    l1_ratio: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "l1_ratio", as_number(self.l1_ratio, "l1_ratio", 0, 1))

    def value(self, coef: Array) -> float:
        return float(self.values(np.asarray(coef)))

    def values(self, coefs: Array) -> Array:
        a, jumps = self.l1_ratio, coefs[..., 1:] - coefs[..., :-1]
        return a * np.abs(coefs).sum(axis=-1) + (1 - a) * np.abs(jumps).sum(axis=-1)

    def prox(self, point: Array, step: float) -> Array:
        """Fuse, then soft-threshold (Friedman, Hastie, Höfling and Tibshirani, 2007)."""
        a = self.l1_ratio
        fused = total_variation_prox(point, step * (1 - a)) if a < 1 and step else point
        return soft_threshold(fused, step * a)

    def prox_derivative(self, point: Array, step: float, directions: Array) -> Array:
        """A run of equal coefficients moves by its average, unless it is held at zero."""
        coef = self.prox(point, step)
        edges = np.flatnonzero(np.concatenate(([True], coef[1:] != coef[:-1], [True])))
        starts, lengths = edges[:-1], edges[1:] - edges[:-1]
        alive = (coef[starts] != 0) | (self.l1_ratio == 0)
        averages = np.add.reduceat(directions, starts, axis=-1) * (alive / lengths)
        return averages.repeat(lengths, axis=-1)

    def violation(self, coefs: Array, corr: Array, lams: Array, size: Array) -> Array:
        """A stretch's unbalanced pull is put down to its largest column, which rounds most."""
        broken = np.where(np.isfinite(coefs + corr), 0, np.inf)
        for row, coef, pull, lam in zip(broken, coefs, corr, lams.tolist(), strict=True):
            for stretch, excess in self.unbalanced(coef, pull, lam):
                j = stretch.start + size[stretch].argmax()
                row[j] = max(row[j], abs(excess))
        return broken

    def unbalanced(self, coef: Array, corr: Array, lam: float) -> Iterator[tuple[slice, float]]:
        """Stretches of columns whose joint pull the penalty cannot hold, and by how much.

        Each link between neighbours carries what is left of the pull so far. It must carry
        ±λ(1 − a) across a jump, anything in between within a run, and nothing past the end.
        """
        hold, link = lam * self.l1_ratio, lam * (1 - self.l1_ratio)
        lefts, slacks = hold * np.sign(coef) - corr, hold * (coef == 0)
        jumps = np.sign(coef[1:] - coef[:-1]).tolist()
        limits = [(link * (jump or -1), link * (jump or 1)) for jump in jumps] + [(0.0, 0.0)]
        low, high, low_from, high_from = 0.0, 0.0, 0, 0
        columns = zip(lefts.tolist(), slacks.tolist(), limits, strict=True)
        for end, (left, slack, (least, most)) in enumerate(columns, 1):
            low, high = low + left - slack, high + left + slack
            if low > most:
                yield slice(low_from, end), most - low
            if high < least:
                yield slice(high_from, end), least - high
            if low <= least or least == most:
                low, low_from = least, end
            if high >= most or least == most:
                high, high_from = most, end

    def hardest_pull(self, coef: Array, corr: Array, lam: float, size: Array, bar: float) -> Array:
        """The excess on the stretch that is most unbalanced for its size, if that passes `bar`."""
        move = np.zeros(len(size))
        for stretch, excess in self.unbalanced(coef, corr, lam):
            if (scaled := float(abs(excess) / np.linalg.norm(size[stretch]))) > bar:
                bar, move[:] = scaled, 0
                move[stretch] = excess
        return move

    def free_directions(self, p: int) -> Array:
        return np.ones((int(self.l1_ratio == 0), p))

    def lam_max(self, corr: Array) -> float:
        """The run of columns whose joint pull is largest, relative to the penalty of raising it."""
        a, p, running = self.l1_ratio, len(corr), np.append(0, np.cumsum(corr))
        best = 0.0
        for start in range(p):
            ends = np.arange(start + 1, p + 1)
            cost = a * (ends - start) + (1 - a) * (int(start > 0) + (ends < p))
            pull = np.abs(running[ends] - running[start])
            best = max(best, (pull / np.where(cost > 0, cost, np.inf)).max())
        return float(best)


def levels_and_jumps(coef: Array) -> Array:
    """Two rows: each coefficient, and the jump up to it from the one before."""
    both = np.zeros((2, len(coef)))
    both[0], both[1, 1:] = coef, coef[1:] - coef[:-1]
    return both


class Runs:
    """The runs of equal coefficients that can move while Σ l1·|b| + link·Σ|jump| stays linear.

    `signs` are those of `levels_and_jumps`. With no link, each column is its own run.
    """

    def __init__(self, signs: Array, l1: Array, link: float) -> None:
        level, jump = signs
        self.slope = l1 * level + link * jump  # the penalty's gradient
        self.slope[:-1] -= link * jump[1:]
        begins = (jump != 0) | (link == 0)
        begins[0] = True
        run = begins.cumsum()
        moves = (np.bincount(run, level)[run] != 0) | (l1 == 0)  # a run at zero is held there
        self.columns = moves.nonzero()[0]
        begins = begins[self.columns]
        self.starts, self.run = begins.nonzero()[0], begins.cumsum() - 1

    def sums(self, values: Array) -> Array:
        return np.add.reduceat(values[self.columns], self.starts)

    def merged(self, gram: Array) -> Array:
        """From the Gram matrix of `columns`, that of each run's summed columns."""
        if len(self.starts) == len(gram):
            return gram
        return np.add.reduceat(np.add.reduceat(gram, self.starts), self.starts, axis=1)

    def spread(self, levels: Array) -> Array:
        """Coefficients from a level for each run."""
        coef = np.zeros(len(self.slope))
        coef[self.columns] = levels[self.run]
        return coef

    def levelled(self, coef: Array, size: Array) -> Array:
        """Each run takes the level of its largest column, which matters most to the fit."""
        by_size = self.columns[np.lexsort((-size[self.columns], self.run))]
        return self.spread(coef[by_size[self.starts]])
