"""Present, share, download and language, at the top right of every page."""

import secrets
from pathlib import Path

import streamlit as st

from lessons.kit.modes import language, mode, set_mode, text_of
from lessons.kit.text import LANGUAGES, Text
from lessons.kit.toolbar.sharing import show_share


def _file(suffix: str) -> str:
    return Path(__file__).with_name(f"toolbar.{suffix}").read_text("utf-8")


_component = st.components.v2.component(
    "regcore_toolbar", html=_file("html"), css=_file("css"), js=_file("js"), isolate_styles=False
)


def _apply() -> None:
    asked = st.session_state["toolbar"].get("ask")
    for name, value in asked.items() if isinstance(asked, dict) else ():
        set_mode(name, str(value))


def show_toolbar() -> None:
    t = text_of("kit")
    data = {
        "modes": {name: mode(name) for name in ("lang", "present")},
        "language": language(),
        "other": next(each for each in LANGUAGES if each != language()),
        "text": {name: t(f"toolbar.{name}") for name in Text("kit").names_under("toolbar")},
        "run": secrets.token_hex(2),  # new data make it put the modes back into the URL
    }
    with st.container(key="toolbar-box"):
        asked = _component(key="toolbar", data=data, on_ask_change=_apply).get("ask")
    if isinstance(asked, dict) and isinstance(asked.get("share"), str):
        st.dialog(t("toolbar.share"))(show_share)(asked["share"][:1500], t)
