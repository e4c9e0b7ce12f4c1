"""Spaced review: one question at a time, what is due first."""

import random

import streamlit as st

from lessons import catalog
from lessons.kit import Text
from lessons.kit.address import choice_in_url
from lessons.kit.lesson import slug_of
from lessons.quiz.bank import bank, questions_on
from lessons.recall.attempt import Attempt
from lessons.recall.card import show_card
from lessons.recall.schedule import in_study_order, standings
from lessons.recall.store import Store, today


def show_review(store: Store, t: Text) -> None:
    topics = {"all": t("everything")}
    for chapter, folders in catalog.CHAPTERS.items():
        topics[chapter] = t("chapter", name=t(f"chapters.{chapter}"))
        topics |= {slug_of(folder): Text(folder, t.language)("name") for folder in folders}
    topic = choice_in_url("topic", t("topic"), topics, st.selectbox)
    questions, known = questions_on(topic.replace("-", "_")), standings(store.progress, today())
    due = sum(known[name].due <= today() for name in questions if name in known)
    st.caption(t("review.counts", due=due, new=sum(name not in known for name in questions)))

    key, passed = f"review-{topic}", st.session_state.setdefault(f"passed-{topic}", set())
    # The first run has not yet heard from the browser, so its choice is made again.
    attempt, informed = st.session_state.get(key, (None, False))
    if attempt is None or (store.heard and not informed and not attempt.tries and known):
        if passed.issuperset(questions):
            passed.clear()
        waiting = [name for name in questions if name not in passed]
        random.shuffle(waiting)
        attempt = Attempt(*bank()[in_study_order(waiting, known, today())[0]])
    st.session_state[key] = attempt, store.heard

    def move_on() -> None:
        passed.add(attempt.id)
        st.session_state.pop(key, None)

    with st.container(border=True):
        st.caption(Text(attempt.lesson.folder, t.language)("name"))
        show_card(attempt, t.language)
    st.button(
        t("next" if attempt.revealed else "skip"),
        on_click=move_on,
        type="primary" if attempt.revealed else "secondary",
    )
