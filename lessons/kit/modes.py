"""The reader's language, and presenter mode. Both last from page to page."""

import streamlit as st

from lessons.kit.text import LANGUAGES, Text

ALLOWED = {"lang": LANGUAGES, "present": ("1",)}


def mode(name: str) -> str:
    """The latest of what the URL said and what the toolbar set; empty if neither did."""
    # Streamlit may keep sending a URL that the toolbar has rewritten, so only a change counts.
    asked = st.query_params.get(name)
    if asked != st.session_state.get(f"url-{name}"):
        st.session_state[f"url-{name}"] = asked
        if asked is not None:
            set_mode(name, asked)
    return str(st.session_state.get(f"mode-{name}", ""))


def set_mode(name: str, value: str) -> None:
    if name in ALLOWED:
        st.session_state[f"mode-{name}"] = value if value in ALLOWED[name] else ""


def language() -> str:
    of_browser = (st.context.locale or "").split("-")[0].lower()
    return mode("lang") or (of_browser if of_browser in LANGUAGES else LANGUAGES[0])


def text_of(folder: str) -> Text:
    return Text(folder, language())
