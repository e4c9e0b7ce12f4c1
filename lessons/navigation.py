"""The menu, and what surrounds every page."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page
from threadpoolctl import threadpool_limits

from lessons.catalog import CHAPTERS, PRACTICE
from lessons.kit.lesson import slug_of
from lessons.kit.modes import text_of
from lessons.kit.toolbar import show_toolbar

ICONS = {"home": "home"} | {
    k: v for pages in (*CHAPTERS.values(), PRACTICE) for k, v in pages.items()
}
KIT = Path(__file__).with_name("kit")
STYLE = f"<style>{(KIT / 'app.css').read_text('utf-8')}</style>"
FAVICON = (KIT / "icon.svg").read_text("utf-8")

# The matrices here are small, and a class shares the cores: extra threads would only spin.
threadpool_limits(1)


def page_of(folder: str) -> Page:
    return st.Page(
        Path(__file__).parents[1] / "pages" / f"{folder}.py",
        title=text_of(folder)("name"),
        icon=f":material/{ICONS[folder]}:",
        url_path=slug_of(folder),
        default=folder == "home",
    )


def run_page() -> None:
    t = text_of("kit")
    pages = {folder: page_of(folder) for folder in ICONS}
    menu = {"": [pages["home"]]} | {
        t(f"chapters.{chapter}"): [pages[folder] for folder in folders]
        for chapter, folders in (CHAPTERS | {"practice": PRACTICE}).items()
    }
    # Set before the menu, or the browser fetches the page's Material icon from an outside host.
    st.set_page_config(page_icon=FAVICON, layout="wide")
    page = st.navigation(menu, position="top")
    st.set_page_config(page_title=f"{page.title} · {t('app')}")
    st.html(STYLE)
    show_toolbar()
    page.run()
    folders = list(pages)
    here = [each.url_path for each in pages.values()].index(page.url_path)
    with st.container(key="onwards", horizontal=True, horizontal_alignment="center"):
        for key, step, arrow in (("previous", -1, "back"), ("next", 1, "forward")):
            if 0 <= here + step < len(folders):
                words = text_of(folders[here + step])
                label = t(f"page.{key}", title=words("title" if step > 0 else "name"))
                link = st.container(key=key, width="content").page_link
                link(pages[folders[here + step]], label=label, icon=f":material/arrow_{arrow}:")


def show_failure(error: Exception) -> bool:
    """Streamlit logs the traceback; the reader gets a sentence."""
    st.error(text_of("kit")("failure"))
    return True
