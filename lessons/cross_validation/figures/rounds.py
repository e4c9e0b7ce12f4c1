"""The rows, dealt into parts that take turns at being held back."""

import numpy as np

from lessons.cross_validation.experiment import FOLDS, LAMS, ROUND_LAM, ROWS, Settings, study
from lessons.kit import Axis, Label, Mark, Numbers, Panel, Rects, Row, Slider, Stage, Text, by, num

HELD = ROWS // FOLDS


def stage(settings: Settings, t: Text) -> Stage:
    errors = study(settings.seed).fold_errors[:, np.searchsorted(LAMS, ROUND_LAM)]
    turn = Slider("round", np.arange(1.0, FOLDS + 1), FOLDS, play=1)
    part, place = np.divmod(np.arange(ROWS), HELD)
    held = part == np.arange(FOLDS)[:, None]

    def boxes(chosen: np.ndarray, color: str) -> Rects:
        y = np.where(chosen, part, np.nan)
        top, bottom, name = by(turn, y - 0.3), by(turn, y + 0.3), t(f"rounds.{color}")
        return Rects(place - 0.4, top, place + 0.4, bottom, color=color, name=name)

    marks: list[Mark] = [boxes(~held, "train"), boxes(held, "validation")]
    for k, error in enumerate(errors):
        words, shown = t("rounds.error", error=error), by(turn, turn.values > k)
        marks.append(Label(HELD - 0.3, k, words, "start", color="validation", shown=shown))
    parts = Axis.of_names([t("rounds.part", k=k + 1) for k in range(FOLDS)]).flipped()
    x, average = Axis(-0.6, HELD + 3.6, ticks={}), by(turn, errors.cumsum() / turn.values)
    return Stage(
        [turn],
        [Panel(t("rounds.title", rows=ROWS), t("rounds.alt"), x, parts, marks)],
        [Numbers([Row(t("rounds.average"), [num(average, ".2f")], "validation")])],
        t.live("caption.rounds", k=turn, lam=ROUND_LAM, error=by(turn, errors)),
    )
