"""Split rows into training and validation sets: shuffled, or forward in time."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regcore.arrays import Indices
from regcore.prepare.checking import as_count

Fold = tuple[Indices, Indices]


def k_folds(
    n: int,
    k: int = 5,
    seed: int = 0,
    strata: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> list[Fold]:
    """k shuffled folds, as (training rows, validation rows). Not for rows in time order.

    `strata` and `groups` hold a label for each row. Every fold gets its share of each stratum,
    such as a rare class. The rows of a group, such as one patient's, stay in one fold.
    """
    if as_count(n, "n") < as_count(k, "k", 2):
        raise ValueError(f"k = {k} folds need at least {k} rows, but n is {n}")
    group = np.arange(n) if groups is None else _codes(groups, n, "groups")
    sizes = np.bincount(group)
    if len(sizes) < k:
        raise ValueError(f"k = {k} folds need at least {k} groups, but groups has {len(sizes)}")
    # Shuffle the groups, put like next to like, and deal them out as cards are dealt.
    place = np.random.default_rng(as_count(seed, "seed", 0)).permutation(len(sizes))
    if strata is not None or groups is not None:
        kinds = [] if strata is None else _kinds(_codes(strata, n, "strata"), group)
        place = np.lexsort([place, sizes, *kinds]).argsort()
    fold = place[group] % k
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


def _kinds(stratum: Indices, group: Indices) -> list[Indices]:
    """For each group: how many rows it has of its rarest stratum, and which stratum that is."""
    rarity = np.bincount(stratum).argsort(kind="stable").argsort()[stratum]
    rarest = np.full(group.max() + 1, rarity.max())
    np.minimum.at(rarest, group, rarity)
    return [np.bincount(group[rarity == rarest[group]]), rarest]


def _codes(labels: ArrayLike, n: int, name: str) -> Indices:
    values = np.asarray(labels)
    if values.shape != (n,):
        raise ValueError(f"{name} needs one label for each of {n} rows, got shape {values.shape}")
    try:
        if not np.any(values != values):
            return np.unique(values, return_inverse=True)[1]
    except TypeError:
        pass
    raise ValueError(f"{name} must hold labels of one type, with none missing")


def time_folds(
    dates: ArrayLike,
    n_folds: int = 5,
    horizon: int = 1,
    test_size: int | None = None,
    window: int | None = None,
) -> list[Fold]:
    """Folds that train on the past and validate on the dates that follow.

    `horizon`, `test_size` and `window` count distinct dates. A label becomes known `horizon`
    dates after its row, so the `horizon` − 1 dates before each validation block are dropped.
    `window` keeps only the latest of the dates that are left. The last fold ends at the last
    date, so `n_folds=1` sets a final test period aside, with the same purge.
    """
    rank = _date_ranks(dates)
    count = int(rank.max()) + 1
    n_folds, gap = as_count(n_folds, "n_folds"), as_count(horizon, "horizon") - 1
    size = max(1, count // (n_folds + 1)) if test_size is None else as_count(test_size, "test_size")
    memory = count if window is None else as_count(window, "window")
    needed = n_folds * size + gap + 1
    if count < needed:
        raise ValueError(
            f"too few dates: n_folds={n_folds}, test_size={size} and horizon={horizon} "
            f"need at least {needed} distinct dates, but dates has {count}"
        )

    def between(first: int, end: int) -> Indices:
        return np.flatnonzero((rank >= first) & (rank < end))

    return [
        (between(start - gap - memory, start - gap), between(start, start + size))
        for start in range(count - n_folds * size, count, size)
    ]


def _date_ranks(dates: Any) -> Indices:
    """0 for rows of the earliest date, 1 for the next, and so on."""
    values = np.asarray(dates)
    if values.ndim != 1 or not len(values):
        raise ValueError(f"dates must be one-dimensional and not empty, got shape {values.shape}")
    try:
        if values.dtype.kind in "US" or isinstance(values[0], str):
            values = values.astype("datetime64")  # as text, "2001/10/1" sorts before "2001/9/1"
        missing = np.isinf(values) if values.dtype.kind == "f" else False
        missing |= values != values
        if not missing.any():
            return np.unique(values, return_inverse=True)[1]
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"dates must be numbers, datetimes or YYYY-MM-DD text, none missing: {error}"
        ) from None
    raise ValueError(f"dates has a missing or infinite value at row {missing.argmax()}")
