"""A study's results as tables, and as files that are safe to open in a spreadsheet."""

import csv
import re
from typing import Any

import numpy as np
import pandas as pd

from regcore.study.design import is_text
from regcore.study.scoring import Outcome
from regcore.study.validation import Study

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def coefficients(study: Study, outcome: Outcome) -> pd.DataFrame:
    """Per unit of each column, and per standard deviation of it once centred."""
    fit = outcome.fit
    assert fit.fill is not None
    return pd.DataFrame(
        {
            "term": ["(intercept)", *study.design.names],
            "per_unit": np.r_[fit.intercept, fit.coef],
            "per_sd": np.r_[fit.intercept + fit.fill @ fit.coef, fit.coef * study.scales],
            "mean": np.r_[np.nan, fit.fill],
            "sd": np.r_[np.nan, study.scales],
        }
    )


def predictions(frame: pd.DataFrame, study: Study, outcome: Outcome) -> pd.DataFrame:
    """One row for each sealed row. `row` counts the table's rows from 1."""
    plan, rows = study.design.plan, study.design.sealed.rows
    copied = {"date": plan.date, "asset": plan.asset, "actual": plan.target}
    return pd.DataFrame(
        {"row": rows + 1}
        | {role: frame[name].to_numpy()[rows] for role, name in copied.items() if name is not None}
        | outcome.predictions
    )


def spreadsheet(table: pd.DataFrame) -> bytes:
    """A CSV file in which text that could run as a formula starts with an apostrophe."""
    texts = [name for name in table.columns if is_text(table[name])]
    safe = table.assign(**{name: table[name].map(_inert) for name in texts})
    # The quotes keep a semicolon from starting a new cell; the BOM tells Excel the encoding.
    return safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
