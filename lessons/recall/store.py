"""Keep progress in the learner's browser. The session adds only its own changes to it."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import streamlit as st

from lessons.kit import Text
from lessons.recall.progress import Progress, Unusable, load, now

_component = st.components.v2.component(
    "regcore_store",
    js=Path(__file__).with_name("store.js").read_text("utf-8"),
    isolate_styles=False,
)


@dataclass
class Store:
    heard: bool = False  # from the browser, which the first run never has
    blocked: bool = False
    raw: str | None = None
    saved: Progress = field(default_factory=Progress)
    unreadable: str | None = None
    # Kept even once saved: two tabs that save at the same instant can overwrite each other.
    own: Progress = field(default_factory=Progress)
    erasing: bool = False

    @property
    def progress(self) -> Progress:
        return self.saved | self.own

    def add(self, change: Progress) -> None:
        self.own |= change

    def erase(self) -> None:
        self.saved, self.own, self.erasing = (
            Progress(),
            Progress(),
            self.raw not in (None, Progress().dump()),
        )

    def hear(self, raw: str | None, blocked: bool) -> None:
        self.heard, self.blocked = True, blocked
        if raw != self.raw:
            self.raw, self.unreadable, self.erasing = raw, None, False
            try:
                self.saved = load(raw) if raw else Progress()
            except Unusable as reason:
                self.saved, self.unreadable = Progress(), reason.args[0]
            if self.saved == Progress() and not self.unreadable:  # a reset, here or in another tab
                self.own = Progress()

    def write(self) -> dict[str, Any] | None:
        """What the browser should save, and over what. Unreadable data are never overwritten."""
        changed = self.heard and not self.unreadable and self.progress != self.saved
        if not (changed or self.erasing):
            return None
        return {"over": self.raw, "text": self.progress.dump(), "set_aside": bool(self.unreadable)}


def store() -> Store:
    return st.session_state.setdefault("progress", Store())


def today() -> date:
    return (now() - timedelta(minutes=st.context.timezone_offset or 0)).date()


def show_store(language: str) -> Store:
    """Exchange progress with the browser. Call it once in any run that reads or changes it."""
    kept, t = store(), Text("recall", language)
    report = st.session_state.get("store", {}).get("report")
    if isinstance(report, dict) and isinstance(report.get("stored"), str | None):
        kept.hear(report.get("stored"), bool(report.get("blocked")))
    with st.container(key="store-box"):
        _component(key="store", data={"write": kept.write()}, on_report_change=lambda: None)
    with st.container(key="store-warning"):
        if kept.blocked or kept.unreadable:
            st.warning(
                t("store.blocked" if kept.blocked else "store.unreadable"),
                icon=":material/warning:",
            )
    return kept
