"""A mock exam: the same paper for everyone with the link, on screen or in print."""

from collections.abc import Iterator

import streamlit as st

from lessons import catalog
from lessons.kit import Text
from lessons.kit.address import choice_in_url
from lessons.quiz.bank import paper
from lessons.recall.attempt import Attempt
from lessons.recall.card import answer_field, record, show_outcome, show_prompt, show_solution
from lessons.recall.tasks import Explain, Numeric, Select

PAPERS = 20


def show_exam(t: Text) -> None:
    chapters = {name: t(f"chapters.{name}") for name in catalog.CHAPTERS} | {"all": t("everything")}
    with st.container(horizontal=True, key="screen-only"):
        chapter = choice_in_url("chapter", t("exam.chapter"), chapters, st.selectbox)
        numbers = {str(number): str(number) for number in range(1, PAPERS + 1)}
        number = choice_in_url("paper", t("exam.paper"), numbers, st.selectbox)
        forms = {name: t(f"exam.forms.{name}") for name in ("screen", "sheet", "key")}
        form = choice_in_url("form", t("exam.form"), forms, st.selectbox)
        st.caption(t("exam.share" if form == "screen" else "exam.print"), width="stretch")
    st.header(t(f"exam.heading.{form}", chapter=chapters[chapter], number=number), anchor=False)
    fresh = paper(chapter, int(number))
    if form == "screen":
        _sit(st.session_state.setdefault(f"exam-{chapter}-{number}", fresh), t)
        return
    st.caption(t("exam.convention"))
    for attempt in _numbered(fresh, t):
        (_key_entry if form == "key" else _sheet_entry)(attempt, t)


def _numbered(attempts: list[Attempt], t: Text) -> Iterator[Attempt]:
    for number, attempt in enumerate(attempts, 1):
        with st.container(border=True, key=f"whole-{number}"):
            st.subheader(t("exam.question", number=number), anchor=False)
            yield attempt


def _sit(attempts: list[Attempt], t: Text) -> None:
    if all(attempt.revealed for attempt in attempts):
        marked = [attempt for attempt in attempts if not isinstance(attempt.task, Explain)]
        st.info(t("exam.score", right=sum(a.right for a in marked), marked=len(marked)))
        for attempt in _numbered(attempts, t):
            show_prompt(attempt, t.language)
            st.text(t("exam.yours", answer=attempt.shown_answer() or "–"))
            show_outcome(attempt, t.language)
        return

    def hand_in() -> None:
        given = [st.session_state.get(attempt.field) for attempt in attempts]
        for attempt, answer in zip(attempts, given, strict=True):
            attempt.feedback = attempt.objection(answer) if answer and answer.strip() else None
        if not any(attempt.feedback for attempt in attempts):
            for attempt, answer in zip(attempts, given, strict=True):
                attempt.hand_in(answer)
                record(attempt)

    with st.form("exam", border=False, enter_to_submit=False):
        for attempt in _numbered(attempts, t):
            show_prompt(attempt, t.language)
            answer_field(attempt, t.language)
            show_outcome(attempt, t.language)
        if any(attempt.feedback for attempt in attempts):
            st.warning(t("exam.unreadable"))
        st.form_submit_button(t("exam.hand_in"), type="primary", on_click=hand_in)


def _sheet_entry(attempt: Attempt, t: Text) -> None:
    show_prompt(attempt, t.language)
    if isinstance(attempt.task, Select):
        st.markdown("  \n".join(attempt.lettered_options(t.language).values()))
    else:
        st.caption(Text("recall", t.language)(attempt.instruction))
        st.space("large")


def _key_entry(attempt: Attempt, t: Text) -> None:
    task = attempt.task
    if isinstance(task, Select):
        st.markdown(attempt.lettered_options(t.language)[task.right])
    elif isinstance(task, Numeric):
        st.markdown(t("exam.answer", answer=task.answer))
    show_solution(attempt, t.language)
