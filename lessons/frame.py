"""Streamlit's part of a page: its title, and a place for HTML that Python has made."""

from pathlib import Path
from typing import Any

import streamlit as st

from lessons import assets
from lessons.bodies import body, link_to
from lessons.kit.markup import Html
from lessons.kit.text import Text
from lessons.kit.toolbar import toolbar
from regcore.messages import LANGUAGES

LOADER = Path(__file__).with_name("frame.js").read_text("utf-8")


def language() -> str:
    asked, of_browser = st.query_params.get("lang"), (st.context.locale or "").split("-")[0]
    return next(each for each in (asked, of_browser.lower(), "en") if each in LANGUAGES)


def text_of(folder: str) -> Text:
    return Text(folder, language())


def show_title(t: Text) -> None:
    st.title(t("title"), anchor=False)


def show_page(folder: str) -> None:
    t = text_of(folder)
    show_title(t)
    show_html(body(folder, t.language), f"body-{folder}", page=link_to(folder))


def show_toolbar(folder: str) -> None:
    """It also tells the browser which page Streamlit shows, so that it can follow the URL."""
    t = text_of("kit")
    with st.container(key="toolbar-box"):
        show_html(toolbar(t), "toolbar", shown={"page": link_to(folder), "language": t.language})


def show_html(html: Html, key: str, **more: Any) -> None:
    component = st.components.v2.component("regcore_html", js=LOADER, isolate_styles=False)
    first = {"version": assets.version(), "files": assets.first_needed()}
    component(key=key, data={"html": html, **first, **more})
