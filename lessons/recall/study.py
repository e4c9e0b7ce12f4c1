"""The foot of a lesson: two recall questions, and the learner's own notes."""

import secrets
from typing import Any

import streamlit as st

from lessons.kit import Lesson, Text
from lessons.kit.lesson import slug_of
from lessons.recall.attempt import Attempt
from lessons.recall.card import show_card
from lessons.recall.progress import Note, Progress
from lessons.recall.store import Store, show_store


@st.fragment
def show_study(lesson: Lesson[Any], language: str) -> None:
    t, store = Text("recall", language), show_store(language)
    for question in lesson.questions[:2]:
        key = f"recall-{lesson.folder}-{question.__name__}"
        attempt = st.session_state.setdefault(key, Attempt(lesson, question))
        with st.container(border=True):
            show_card(attempt, language)
            if attempt.revealed:
                st.button(
                    t("again"), key=f"{key}-again", on_click=st.session_state.pop, args=(key, None)
                )
    _show_notes(slug_of(lesson.folder), store, t)


def _show_notes(slug: str, store: Store, t: Text) -> None:
    versions = [note for note in store.progress.notes if note.lesson == slug]
    text = "\n\n".join(dict.fromkeys(note.text for note in versions if note.text))
    key = f"notes-{slug}"
    # Only a change from elsewhere may replace what is in the box.
    if key not in st.session_state or st.session_state.get(f"{key}-shown") != text:
        st.session_state[key] = st.session_state[f"{key}-shown"] = text

    def save() -> None:
        earlier = {old for note in versions for old in (note.id, *note.replaces)}
        written = st.session_state[f"{key}-shown"] = st.session_state[key]
        store.add(
            Progress(notes=(Note(slug, secrets.token_hex(4), written, tuple(sorted(earlier))),))
        )

    st.text_area(t("notes.label"), key=key, on_change=save, placeholder=t("notes.placeholder"))
    if len(versions) > 1:
        st.caption(t("notes.merged"))
