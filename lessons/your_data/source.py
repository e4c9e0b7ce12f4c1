"""Where the table comes from: an upload, or else a bundled set."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lessons.kit import Text
from lessons.your_data.session import kept
from lessons.your_data.wording import as_markdown
from regcore.data import Ambiguous, Table, TableError, load, read_table
from regcore.data.tables import limits
from regcore.study import bundled_frame

EXAMPLES = ("diabetes", "macro", "longley")

# Otherwise the web server parks any upload above 1 MB in a temporary file.
MultiPartParser.spool_max_size = 2 * limits.MOST_BYTES


@dataclass(frozen=True, eq=False)
class Source:
    key: Hashable  # changes whenever the frame does
    name: str
    frame: pd.DataFrame
    notes: tuple[str, ...]
    options: Mapping[str, Any] | None = None  # for `read_table`; None for a bundled set
    id_columns: tuple[str, ...] = ()
    horizon: int = 1


def choose_source(t: Text) -> Source | None:
    """None until the reader has said how an ambiguous file is to be read."""
    left, right = st.columns([3, 2], vertical_alignment="center")
    upload = left.file_uploader(t("source.upload"), label_visibility="collapsed")
    if upload is not None:
        return _uploaded(upload, right, t)
    labels = {name: t(f"source.examples.{name}") for name in EXAMPLES}
    name = right.selectbox(t("source.example"), EXAMPLES, format_func=labels.__getitem__)
    data, frame = load(name), kept("table", name, lambda: bundled_frame(name))
    credit = t("source.credit", credit=data.credit)
    return Source(name, name, frame, (credit,), horizon=data.horizon or 1)


def _uploaded(upload: UploadedFile, place: DeltaGenerator, t: Text) -> Source | None:
    # What the file has asked so far is remembered, so that a failure leaves the questions up.
    asked: dict[Hashable, Any] = kept("questions", upload.file_id, dict)
    options: dict[str, Any] = {}
    if "sheet" in asked:
        sheets, first = asked["sheet"]
        key = f"sheet-{upload.file_id}"
        sheet = place.selectbox(t("source.sheet"), sheets, sheets.index(first), key=key)
        options = {} if sheet == first else {"sheet": sheet}
    doubts: dict[str, dict[Any, str]] = asked.setdefault(("doubts", *options.values()), {})
    for option, readings in doubts.items():
        options[option] = place.selectbox(
            t(f"source.{option}"),
            list(readings),
            None,
            readings.__getitem__,
            key=f"{option}-{upload.file_id}-{options.get('sheet')}",
            placeholder=t("source.choose"),
        )
    identity = (
        upload.file_id,
        *((name, value) for name, value in options.items() if value is not None),
    )

    def read() -> Table:
        with place, st.spinner(t("progress.reading")):
            return read_table(upload.getvalue(), **options)

    def offer_sheets(found: Table | TableError) -> None:
        if len(found.sheets) > 1 and "sheet" not in asked:
            asked["sheet"] = found.sheets, found.sheet
            st.rerun()

    try:
        table = kept("table", identity, read)
    except Ambiguous as doubt:
        offer_sheets(doubt)
        if doubt.option not in doubts:
            doubts[doubt.option] = {value: note.text(t.language) for value, note in doubt.choices}
            st.rerun()
        st.info(as_markdown(doubt.note.text(t.language)), icon=":material/help:")
        return None
    except TableError as error:
        offer_sheets(error)
        raise
    offer_sheets(table)
    notes = tuple(note.text(t.language) for note in table.notes)
    return Source(identity, upload.name, table.frame, notes, options, table.id_columns)
