"""The menu, and what surrounds every page."""

import logging
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page
from threadpoolctl import threadpool_limits

from lessons.bodies import onwards
from lessons.catalog import CHAPTERS, PAGES, PRACTICE
from lessons.frame import show_html, show_toolbar, text_of
from lessons.kit.lesson import slug_of

KIT = Path(__file__).with_name("kit")
STYLE = f"<style>{(KIT / 'app.css').read_text('utf-8')}</style>"
FAVICON = (KIT / "icon.svg").read_text("utf-8")

# The matrices here are small, and a class shares the cores: extra threads would only spin.
threadpool_limits(1)


def page_of(folder: str) -> Page:
    return st.Page(
        Path(__file__).parents[1] / "pages" / f"{folder}.py",
        title=text_of(folder)("name"),
        url_path=slug_of(folder),
        default=folder == "home",
    )


def run_page() -> None:
    t = text_of("kit")
    pages = {folder: page_of(folder) for folder in PAGES}
    menu = {"": [pages["home"]]}  # these are plain links, as a chapter of one lesson is
    for chapter, folders in (CHAPTERS | {"practice": PRACTICE}).items():
        heading = t(f"chapters.{chapter}") if len(folders) > 1 else ""
        menu.setdefault(heading, []).extend(pages[folder] for folder in folders)
    page = st.navigation(menu, position="top")
    st.set_page_config(page_title=f"{page.title} · {t('app')}", page_icon=FAVICON, layout="wide")
    st.html(STYLE)
    folder = next(name for name, each in pages.items() if each.url_path == page.url_path)
    show_toolbar(folder)
    page.run()
    show_html(onwards(folder, t.language), "onwards")


def show_failure(error: Exception) -> bool:
    """The log gets the traceback; the reader gets a sentence."""
    logging.getLogger(__name__).error("a page failed", exc_info=error)
    st.error(text_of("kit")("failure"))
    return True
