"""The reader's choices, each with a default that needs no click."""

from dataclasses import dataclass
from typing import Any

import streamlit as st
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from lessons.kit import Text
from lessons.your_data.session import kept
from lessons.your_data.source import Source
from lessons.your_data.wording import listed
from regcore.data.tables import limits
from regcore.study import PENALTIES, RULES, Plan

TARGET_NAMES = ("y", "target", "label", "outcome", "response", "class")
PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 100


@dataclass(frozen=True)
class Choices:
    plan: Plan
    rule: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Columns:
    names: list[str]
    dates: list[str]
    numbers: list[str]
    target: str  # a guess


def columns_of(source: Source) -> Columns:
    frame, names = source.frame, list(source.frame.columns)
    dates = [name for name, kind in frame.dtypes.items() if is_datetime64_any_dtype(kind)]
    numbers = [name for name, kind in frame.dtypes.items() if is_numeric_dtype(kind)]
    named = [name for name in names if name.lower() in TARGET_NAMES]
    varying = (n for n in numbers[::-1] if n not in source.id_columns and frame[n].nunique() > 1)
    target = named[0] if named else next(varying, names[-1])
    return Columns(names, list(map(str, dates)), list(map(str, numbers)), str(target))


def choose(source: Source, t: Text) -> Choices:
    frame, columns = source.frame, kept("columns", source.key, lambda: columns_of(source))
    row = st.container(horizontal=True, vertical_alignment="bottom")

    def key(name: str) -> str:
        return f"{name}-{hash(source.key)}"  # a new table starts from its own defaults

    def column(name: str, options: list[str], default: str | None, optional: bool = True) -> Any:
        shown: list[str | None] = [None, *options] if optional else [*options]
        return row.selectbox(
            t(f"choose.{name}"),
            shown,
            shown.index(default),
            lambda option: t(f"choose.no_{name}") if option is None else option,
            key=key(name),
            placeholder=t(f"choose.no_{name}") if optional else None,
        )

    def option(name: str, options: tuple[str, ...]) -> str:
        labels = {each: t(f"options.{name}.{each}") for each in options}
        return row.selectbox(t(f"choose.{name}"), options, 0, labels.__getitem__, key=key(name))

    target = column("target", columns.names, columns.target, optional=False)
    two_valued = kept("two", (source.key, target), lambda: frame[target].nunique() == 2)
    loss = option("loss", ("logistic", "squared")) if two_valued else "squared"
    date = column("date", columns.dates + columns.numbers, next(iter(columns.dates), None))
    asset, horizon = None, 1
    if date is not None:
        asset = column("asset", columns.names, None)
        horizon = row.number_input(
            t("choose.horizon"), 1, None, source.horizon, key=key("horizon"), help=t("choose.lag")
        )
    penalty, rule = option("penalty", PENALTIES), option("rule", RULES)

    n, p = frame.shape
    with st.expander(t("choose.table", rows=f"{n:,}", columns=f"{p:,}"), icon=":material/table:"):
        modes = {mode: t(f"choose.{mode}") for mode in ("except", "only")}
        mode = st.radio(
            t("choose.features"), list(modes), 0, modes.__getitem__, key("mode"), horizontal=True
        )
        unwanted = list(dict.fromkeys([*source.id_columns, *columns.dates]))
        picked = st.multiselect(
            modes[mode],
            columns.names,
            unwanted if mode == "except" else [],
            key=key(mode),
            placeholder=t("choose.columns"),
            label_visibility="collapsed",
        )
        st.dataframe(frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], height=250, hide_index=True)
        st.caption(_limits(t))

    roles = {target, date, asset}
    wanted = (set(picked) if mode == "only" else set(columns.names) - set(picked)) - roles
    features = tuple(name for name in columns.names if name in wanted)
    unused = [name for name in columns.names if name not in wanted and name != target]
    notes = (t("notes.unused", columns=listed(unused)),) if unused else ()
    return Choices(Plan(target, features, date, asset, int(horizon), penalty, loss), rule, notes)


def _limits(t: Text) -> str:
    return t(
        "choose.limits",
        shown_rows=PREVIEW_ROWS,
        shown_columns=PREVIEW_COLUMNS,
        megabytes=st.get_option("server.maxUploadSize"),
        rows=f"{limits.MOST_ROWS:,}",
        columns=f"{limits.MOST_COLUMNS:,}",
        cells=f"{limits.MOST_CELLS:,}",
    )
