"""A study's results as tables, and as files that are safe to open in a spreadsheet."""

import csv
import re
from typing import Any

import numpy as np
import pandas as pd

from regcore.data import Table
from regcore.study.columns import is_text
from regcore.study.roles import is_code
from regcore.study.scoring import Outcome
from regcore.study.validation import Study

# A spreadsheet would run these as a formula, or drop their leading zeros or their last digits.
ALTERED = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|(?:0\d+|\d{16,}|\d+[Ee]\d+)$")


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


def predictions(table: Table | pd.DataFrame, study: Study, outcome: Outcome) -> pd.DataFrame:
    """One row for each sealed row, with the columns that identify it.

    `row` is its number in the file, as a spreadsheet shows it; a DataFrame's rows count from 1.
    """
    table = table if isinstance(table, Table) else Table(table)
    design, frame = study.design, table.frame
    plan, rows = design.plan, design.sealed.rows
    roles = {"date": plan.date, "asset": plan.asset, "actual": plan.target}
    sealed = frame.iloc[rows].reset_index(drop=True)
    own = {role: sealed[name] for role, name in roles.items() if name is not None}
    meaning = {"probability_of": design.classes[1]} if design.classes else {}
    results = pd.DataFrame(own | outcome.predictions | meaning)
    results.insert(0, "row", rows + 1 if table.rows is None else table.rows[rows])
    spare = [name for name in frame.columns if name not in {*plan.features, *roles.values()}]
    ids = [n for n in spare if n in (*table.id_columns, *plan.within) or is_code(n, frame[n])]
    for place, name in enumerate(ids, 1):
        results.insert(place, f"{name} (id)" if name in results else name, sealed[name])
    return results


def spreadsheet(table: pd.DataFrame) -> bytes:
    """A CSV file in which text that a spreadsheet would alter starts with an apostrophe."""
    texts = [name for name in table.columns if is_text(table[name])]
    safe = table.copy()
    safe[texts] = table[texts].map(_inert)
    safe.columns = safe.columns.map(_inert)
    # The quotes keep a semicolon from starting a new cell; the BOM tells Excel the encoding.
    return safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and ALTERED.match(cell) else cell
