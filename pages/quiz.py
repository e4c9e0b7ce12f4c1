import streamlit as st

from lessons.kit.address import choice_in_url
from lessons.kit.modes import text_of
from lessons.kit.page import reading_column, show_heading
from lessons.quiz.exam import show_exam
from lessons.quiz.overview import show_overview
from lessons.quiz.review import show_review
from lessons.recall.store import show_store

t = text_of("quiz")
modes = {name: t(f"modes.{name}") for name in ("review", "exam", "progress")}

with reading_column():
    with st.container(key="screen-only-heading"):
        show_heading(t)
        mode = choice_in_url(
            "mode",
            t("mode"),
            modes,
            st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
    store = show_store(t.language)
    if mode == "exam":
        show_exam(t)
    elif mode == "progress":
        show_overview(store, t)
    else:
        show_review(store, t)
