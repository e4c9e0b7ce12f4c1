from importlib.resources import files

import streamlit as st

from lessons.kit.modes import text_of
from lessons.summary import sheet
from lessons.summary.formulas import FORMULAS

t = text_of("summary")
st.html(f"<style>{files('lessons.summary').joinpath('sheet.css').read_text('utf-8')}</style>")

with st.container(key="sheet", gap=None):
    st.title(t("title"), anchor=False)
    st.container(key="screen-only-hint").markdown(t("intro"))
    st.markdown(t("objective"))
    with st.container(key="formulas", gap=None):
        for chapter in FORMULAS:
            st.header(t(f"chapters.{chapter}"), anchor=False)
            st.markdown(sheet.formulas(t, chapter))
    with st.container(key="reference"):
        with st.container(key="conversions", gap=None):
            st.header(t("conversions"), anchor=False)
            st.markdown(sheet.conversions(t))
            st.markdown(t("same_fit"))
        with st.container(key="glossary", gap=None):
            st.header(t("glossary"), anchor=False)
            st.markdown(sheet.glossary(t))
