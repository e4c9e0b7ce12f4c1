"""What to fit, and what a study has to say about it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from regcore.data import load
from regcore.messages import Message, Refusal, shortened

L1_SHARES = {"lasso": 1.0, "ridge": 0.0, "elastic_net": 0.5}
PENALTIES = (*L1_SHARES, "group_lasso")


@dataclass(frozen=True)
class Plan:
    target: str
    features: tuple[str, ...]
    date: str | None = None  # with one, folds run forward in time and the last period is sealed
    asset: str | None = None  # or subject; without dates, its rows stay on one side of every split
    horizon: int | None = 1  # in periods, as in `time_folds`; None until the reader has said
    penalty: str = "lasso"
    loss: str = "squared"
    within: tuple[str, ...] = ()  # finer parts of the date, such as the month beside a year


def remark(key: str, **fields: Any) -> Message:
    short = {name: shortened(v, 120) if isinstance(v, str) else v for name, v in fields.items()}
    return Message("regcore.study", key, short)


class StudyError(Refusal):
    """The table, or the plan, allows no honest study."""


def refusal(key: str, **fields: Any) -> StudyError:
    return StudyError(remark(key, **fields))


def bundled_frame(name: str) -> pd.DataFrame:
    """A bundled data set as a table, with any dates first and the target last."""
    data = load(name)
    dates = {} if data.dates is None else {"date": data.dates}
    return pd.DataFrame(
        dates | dict(zip(data.names, data.X.T, strict=True)) | {data.target: data.y}
    )
