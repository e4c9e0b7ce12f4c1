"""The split as a sentence and as a picture: which rows train, validate and stay sealed."""

import numpy as np
import pandas as pd

from lessons.kit import Axis, Mark, Panel, Rects, Stage, Text
from lessons.your_data.wording import short
from regcore.arrays import Indices
from regcore.study import Design
from regcore.study.timeline import written

MOST_DRAWN = 60  # rows or subjects; more would be hairlines
PARTS = ("train", "validation", "test", "gap")


def kind_of(design: Design) -> str:
    if design.open.dates is not None:
        return "ordered" if design.plan.date is None else "dated"
    return "shuffled" if design.plan.asset is None else "grouped"


def sentence(frame: pd.DataFrame, design: Design, t: Text) -> str:
    plan, sealed, kind = design.plan, design.sealed, kind_of(design)
    fields: dict[str, object] = {"sealed": f"{len(sealed.y):,}", "column": _column(design)}
    if kind == "dated":
        assert sealed.dates is not None
        first, last = sealed.rows[[sealed.dates.argmin(), sealed.dates.argmax()]]
        fields |= {"first": written(frame, plan, first), "last": written(frame, plan, last)}
    elif kind == "grouped":
        fields["subjects"] = f"{sealed.ties.units().max() + 1:,}"
    return t(f"split.{kind}", horizon=plan.horizon, **fields)


def picture(frame: pd.DataFrame, design: Design, t: Text) -> Stage:
    kind, opened, sealed = kind_of(design), design.open, design.sealed
    places, x = _places(frame, design, t)
    lanes = [
        {"train": places[train], "validation": places[held]} for train, held in design.folds
    ] + [{"train": places[: len(opened.y)], "test": places[len(opened.y) :]}]
    if sealed.dates is not None:
        for lane in lanes:
            train, held = lane.values()
            lane["gap"] = np.arange(train.max() + 1, held.min())
    marks: list[Mark] = []
    for part in PARTS:
        blocks = [_runs(lane[part], x.high, y) for y, lane in enumerate(lanes) if part in lane]
        if blocks and (x0_x1_y := np.concatenate(blocks, axis=1)).size:
            x0, x1, y = x0_x1_y
            half = 0.22 if part == "train" else 0.4
            style = {"color": part, "name": t(part), "hollow": part == "gap", "width": 1.2}
            marks.append(Rects(x0, y - half, x1, y + half, **style))  # type: ignore[arg-type]
    names = [*(t("split.fold", number=k) for k in range(1, len(lanes))), t("split.final")]
    title = t(f"split.title.{kind}", column=_column(design))
    return Stage([], [Panel(title, t("split.alt"), x, Axis.of_names(names).flipped(), marks)])


def _column(design: Design) -> str:
    plan = design.plan
    names = [plan.asset or ""] if plan.date is None else [plan.date, *plan.within]
    return ", ".join(short(name, 30) for name in names)


def _places(frame: pd.DataFrame, design: Design, t: Text) -> tuple[Indices, Axis]:
    """Where each open row, and then each sealed row, stands on the x axis."""
    opened, sealed, kind = design.open, design.sealed, kind_of(design)
    rows = np.concatenate([opened.rows, sealed.rows])
    if opened.dates is None or sealed.dates is None:
        subjects = [part.ties.subjects for part in (opened, sealed)]
        units = np.concatenate([s for s in subjects if s is not None] or [rows])
        places = np.unique(units, return_inverse=True)[1]
        shown = min(MOST_DRAWN, int(places.max()) + 1)
        return places, Axis(0, shown, t(f"split.axis.{kind}", count=shown), ticks={})
    _, first, places = np.unique(
        np.concatenate([opened.dates, sealed.dates]), return_index=True, return_inverse=True
    )
    ticks = {
        at + 0.5: written(frame, design.plan, rows[first[at]]) or f"{rows[first[at]] + 1:,}"
        for at in np.linspace(0, len(first) - 1, 6).astype(int).tolist()
    }
    # The purged periods belong to neither part, and must still take up room.
    start, gap = places[len(opened.y) :].min(), sealed.ties.horizon - 1
    ticks = {at + gap * (at > start): words for at, words in ticks.items()}
    return places + gap * (places >= start), Axis(0, len(first) + gap, ticks=ticks)


def _runs(places: Indices, end: float, lane: int) -> Indices:
    """The start, the end and the lane of each unbroken run of places."""
    places = np.unique(places[places < end])
    starts, ends = np.setdiff1d(places, places + 1), np.setdiff1d(places + 1, places)
    return np.stack([starts, ends, np.full(len(starts), lane)])
