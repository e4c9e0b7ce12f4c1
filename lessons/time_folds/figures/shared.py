"""The parts of a timeline, which two views share."""

from collections.abc import Sequence

import numpy as np

from lessons.kit import Axis, Rects, Text
from lessons.time_folds.experiment.setup import Study
from regcore.arrays import Indices
from regcore.selection.folds import Fold

HALF_LANE = 0.42


def date_axis(study: Study, end: int, t: Text, every: int = 1) -> Axis:
    dates = np.unique(np.asarray(study.data.dates))[:end]
    if dates.dtype.kind != "M":
        return Axis(0, end, t("price.day"), ticks={at: str(at) for at in range(0, end + 1, 100)})
    years, firsts = np.unique(dates.astype("datetime64[Y]").astype(int) + 1970, return_index=True)
    ticks = {float(at): str(y) for y, at in zip(years, firsts, strict=True) if y % every == 0}
    return Axis(0, end, ticks=ticks)


def lanes(
    spans: Sequence[Indices], color: str, name: str | None = None, first_lane: int = 0
) -> Rects:
    """One lane per set of dates, with a block for each unbroken run of them."""
    blocks = [np.empty((0, 3))]
    for lane, dates in enumerate(spans, first_lane):
        starts, ends = np.setdiff1d(dates, dates + 1), np.setdiff1d(dates + 1, dates)
        blocks.append(np.column_stack([starts, ends, np.full(len(starts), lane)]))
    x0, x1, y = np.concatenate(blocks).T
    half, hollow = HALF_LANE * (0.55 if color == "train" else 1), color == "gap"
    return Rects(x0, y - half, x1, y + half, color=color, name=name, hollow=hollow, width=1.2)


def dates_of(study: Study, folds: Sequence[Fold]) -> tuple[list[Indices], ...]:
    """Each fold's training, gap and held-out dates, as the first asset has them."""
    dates = study.dates
    is_first = np.diff(dates, prepend=-1) > 0
    train, held = ([dates[f[part][is_first[f[part]]]] for f in folds] for part in (0, 1))
    gaps = [np.arange(old.max() + 1, new.min()) for old, new in zip(train, held, strict=True)]
    return train, gaps, held
