import streamlit as st

from lessons.catalog import CHAPTERS, PRACTICE
from lessons.home import LAB
from lessons.kit.modes import text_of
from lessons.kit.page import reading_column, show_heading
from lessons.kit.stage import show_lab
from lessons.navigation import page_of

t = text_of("home")
show_heading(t)
st.fragment(show_lab)(LAB, t)

with reading_column(), st.container(key="course"):
    st.header(t("course"), anchor=False)
    st.markdown(t("convention"))
    for number, (chapter, folders) in enumerate((CHAPTERS | {"practice": PRACTICE}).items(), 1):
        with st.container(border=True, gap="xsmall"):
            st.subheader(f"{number}. {t(f'chapters.{chapter}')}", anchor=False)
            for folder in folders:
                words = text_of(folder)
                st.page_link(page_of(folder), label=f"**{words('name')}** · {words('title')}")
    st.caption(t("credit"))
