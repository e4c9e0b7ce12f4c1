"""Read the reader's file, and let them correct each guess that went into that."""

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from lessons.your_data.session import Desk
from lessons.your_data.wording import as_markdown
from lessons.your_data.work import Work
from regcore.data import Ambiguous, Table, TableError, read_table
from regcore.data.tables import limits
from regcore.study import bundled_frame
from regcore.study.columns import are_whole, is_date, is_text, numbers

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 100
HEADER_ROWS = range(1, 121)
MENUS: dict[str, dict[Any, str]] = {
    "encoding": {
        name: name.replace("-", "_")
        for name in ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932")
    },
    "separator": {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"},
    "decimal": {".": "point", ",": "comma"},
    "dayfirst": {True: "day", False: "month"},
}
TYPES = ("number", "text", "date")


@dataclass(frozen=True, eq=False)
class Source:
    table: Table
    key: Hashable  # changes whenever the table does
    content: str  # the same for the same file, under any name


def read(desk: Desk) -> Source:
    work = desk.work
    options = dict(work.reading)
    return desk.result("table", repr(options), lambda _: _source(work, options))


def _source(work: Work, options: dict[str, Any]) -> Source:
    if (data := work.data) is None:
        return Source(Table(bundled_frame(work.name)), "", work.name)
    work.claim()
    table = read_table(data, **options)
    work.claim(table.frame.size)
    return Source(table, repr(options), hashlib.sha256(data).hexdigest())


def ask(doubt: Ambiguous, desk: Desk) -> None:
    readings = [note.text(desk.t.language) for _, note in doubt.choices]
    st.info(as_markdown(doubt.note.text(desk.t.language)), icon=":material/help:")
    st.selectbox(
        desk.t(f"reading.ask.{doubt.option}"),
        [value for value, _ in doubt.choices],
        None,
        dict(zip((value for value, _ in doubt.choices), readings, strict=True)).__getitem__,
        placeholder=desk.t("source.choose"),
        **desk.edit(f"ask-{doubt.option}", None, partial(_set, desk.work, doubt.option)),
    )


def show_sheets(found: Table | TableError, desk: Desk) -> None:
    def choose(sheet: str) -> None:
        desk.work.reading = {"sheet": sheet}  # the rest was said of another sheet

    if len(found.sheets) > 1:
        label = desk.t("reading.sheet")
        st.selectbox(label, found.sheets, **desk.edit("sheet", found.sheet, choose))


def show_preview(table: Table, desk: Desk) -> None:
    shown = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    if table.rows is not None:
        shown = shown.set_axis(table.rows[:PREVIEW_ROWS])
    days = [
        name for name in shown.columns if is_date(shown[name]) and are_whole(numbers(shown[name]))
    ]
    formats = {name: st.column_config.DateColumn(format="YYYY-MM-DD") for name in days}
    st.dataframe(shown, height=300, hide_index=table.rows is None, column_config=formats)
    st.caption(
        desk.t(
            "reading.limits",
            shown_rows=PREVIEW_ROWS,
            shown_columns=PREVIEW_COLUMNS,
            megabytes=st.get_option("server.maxUploadSize"),
            rows=f"{limits.MOST_ROWS:,}",
            columns=f"{limits.MOST_COLUMNS:,}",
            cells=f"{limits.MOST_CELLS:,}",
        )
    )


def show_corrections(found: Table | TableError, desk: Desk) -> None:
    """Each control shows what was used, whether guessed or given."""
    work, t = desk.work, desk.t
    used = (dict(found.reading) if isinstance(found, Table) else {}) | work.reading

    def edit(option: str, value: Any, convert: Any = lambda value: value) -> Any:
        return desk.edit(f"read-{option}", value, lambda new: _set(work, option, convert(new)))

    row = st.container(horizontal=True)
    row.multiselect(
        t("reading.header"),
        sorted({*HEADER_ROWS, *used.get("header", ())}),
        placeholder=t("reading.no_header" if "header" in used else "reading.guess"),
        help=t("reading.header_help"),
        width=220,
        **edit("header", list(used.get("header", ())), lambda rows: tuple(sorted(rows))),
    )
    row.multiselect(
        t("reading.missing"),
        list(used.get("missing", ())),
        placeholder=t("reading.type_a_code"),
        accept_new_options=True,
        width=220,
        **edit("missing", list(used.get("missing", ())), tuple),
    )
    for option, menu in MENUS.items():
        if found.sheets and option in ("encoding", "separator"):
            continue
        labels = {value: t(f"reading.options.{option}.{key}") for value, key in menu.items()}
        if (value := used.get(option)) is not None:
            labels.setdefault(value, str(value))
        row.selectbox(
            t(f"reading.{option}"),
            list(labels),
            None,
            labels.__getitem__,
            placeholder=t("reading.guess"),
            width=220,
            **edit(option, value),
        )
    if isinstance(found, Table):
        _show_types(found, row, desk)
    if work.reading:
        st.button(t("reading.reset"), on_click=work.reading.clear)


def _show_types(table: Table, row: Any, desk: Desk) -> None:
    work, t, names = desk.work, desk.t, list(table.frame.columns)
    name = work.chosen.get("typed") if work.chosen.get("typed") in names else names[0]
    row.selectbox(t("reading.column"), names, width=220, **desk.edit("typed", name))
    column = table.frame[name]
    kind = "date" if is_date(column) else "text" if is_text(column) else "number"

    def retype(kind: str) -> None:
        _set(work, "types", work.reading.get("types", {}) | {name: kind})

    labels = {each: t(f"reading.options.types.{each}") for each in TYPES}
    row.selectbox(
        t("reading.type"),
        TYPES,
        0,
        labels.__getitem__,
        width=220,
        **desk.edit("type", kind, retype),
    )


def _set(work: Work, option: str, value: Sequence[Any] | dict[str, str] | bool | None) -> None:
    if option in ("header", "encoding", "separator"):
        work.reading.pop("types", None)  # the columns will have other names
    work.reading.pop(option, None)
    if value is not None:
        work.reading[option] = value
