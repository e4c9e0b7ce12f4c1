"""Results as DataFrames."""

from collections.abc import Mapping, Sequence

import pandas as pd

from regcore.arrays import Array


def by_lam(lams: Array, columns: Sequence[str], values: Array) -> pd.DataFrame:
    return pd.DataFrame(values, pd.Index(lams, name="lam"), list(columns), copy=True)


def by_term(terms: Sequence[str], columns: Mapping[str, Array]) -> pd.DataFrame:
    return pd.DataFrame(dict(columns), pd.Index(terms, name="term"))
