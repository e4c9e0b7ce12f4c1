import random

import streamlit as st

from lessons import catalog
from lessons.kit.language import text_of
from lessons.kit.lesson import slug_of
from lessons.kit.page import PROSE_WIDTH, show_heading
from lessons.recall.card import new_attempt, show_card

t = text_of("quiz")
names = {"all": t("everything")} | {slug_of(f): text_of(f)("name") for f in catalog.FOLDERS}
asked = st.query_params.get("topic", "all")

with st.container(horizontal_alignment="center"), st.container(width=PROSE_WIDTH):
    show_heading(t)
    start = list(names).index(asked) if asked in names else 0
    topic = st.selectbox(t("topic"), names, start, names.__getitem__, key="topic")
    deck = st.session_state.setdefault(f"deck-{topic}", [])
    if not deck:
        lessons = [catalog.lesson(f) for f in catalog.FOLDERS if topic in ("all", slug_of(f))]
        deck += [new_attempt(lesson, each) for lesson in lessons for each in lesson.questions]
        random.shuffle(deck)
    with st.container(border=True):
        st.caption(text_of(deck[-1].lesson.folder)("name"))
        show_card(deck[-1], t.language)
    st.button(t("next" if deck[-1].revealed else "skip"), on_click=deck.pop)
