"""Real tables that ship with the package. `bundled/CREDITS.md` gives their sources."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regcore.arrays import Array
from regcore.data.dataset import Dataset


def _columns(name: str) -> dict[str, Array]:
    header, *lines = (files("regcore.data") / "bundled" / f"{name}.csv").read_text().splitlines()
    return dict(zip(header.split(","), np.loadtxt(lines, delimiter=",").T, strict=True))


def _table(name: str, target: str, credit: str) -> Dataset:
    columns = _columns(name)
    y = columns.pop(target)
    return Dataset(np.column_stack(list(columns.values())), y, tuple(columns), target, credit)


def _nile() -> Dataset:
    columns = _columns("nile")
    years = columns["year"]
    return Dataset(
        years[:, None], columns["volume"], ("year",), "volume", "Cobb (1978)", years.astype(int)
    )


def _macro() -> Dataset:
    """Each quarter's conditions, and real GDP growth over the four quarters that follow."""
    columns, horizon = _columns("macro"), 4
    levels = ("realgdp", "realcons", "realinv", "realgovt", "realdpi", "m1")
    features = {f"{name}_growth": 400 * np.diff(np.log(columns[name])) for name in levels}
    features |= {name: columns[name][1:] for name in ("tbilrate", "unemp", "infl")}
    features |= {f"{name}_change": np.diff(columns[name]) for name in ("tbilrate", "unemp")}
    y = sliding_window_view(features["realgdp_growth"][1:], horizon).mean(axis=1)
    months = (12 * (columns["year"] - 1970) + 3 * (columns["quarter"] - 1)).astype(int)
    dates = months.astype("datetime64[M]").astype("datetime64[D]")[1 : len(y) + 1]
    X = np.column_stack(list(features.values()))[: len(y)]
    credit = "Federal Reserve Bank of St. Louis and US Bureau of Labor Statistics, 1959–2009"
    return Dataset(X, y, tuple(features), "next_year_growth", credit, dates, horizon)


BUNDLED: dict[str, Callable[[], Dataset]] = {
    "diabetes": lambda: _table(
        "diabetes", "progression", "Efron, Hastie, Johnstone and Tibshirani (2004)"
    ),
    "longley": lambda: _table("longley", "TOTEMP", "Longley (1967)"),
    "nile": _nile,
    "macro": _macro,
}


@cache
def load(name: str) -> Dataset:
    """A bundled data set, in its raw units: "diabetes", "longley", "nile" or "macro"."""
    if name not in BUNDLED:
        raise ValueError(f"name must be one of {', '.join(BUNDLED)}; got {name!r}")
    return BUNDLED[name]()
