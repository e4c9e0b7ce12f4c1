"""The menu, and what surrounds every page."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page
from threadpoolctl import threadpool_limits

from lessons.catalog import CHAPTERS, PRACTICE
from lessons.kit.language import text_of
from lessons.kit.lesson import slug_of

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
    page.run()
    following = list(pages)[[each.url_path for each in pages.values()].index(page.url_path) + 1 :]
    if following:
        st.container(key="next", horizontal_alignment="center").page_link(
            pages[following[0]],
            label=t("page.next", title=text_of(following[0])("title")),
            icon=":material/arrow_forward:",
        )


def show_failure(error: Exception) -> bool:
    """Streamlit logs the traceback; the reader gets a sentence."""
    st.error(text_of("kit")("failure"))
    return True
