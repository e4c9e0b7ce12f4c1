"""One question on a page."""

import secrets
from typing import Any

import streamlit as st

from lessons.kit import Lesson, Stage, Text
from lessons.kit.stage import show_figure
from lessons.recall.attempt import HINTS, Attempt
from lessons.recall.tasks import Numeric, Question, Select


def new_attempt(lesson: Lesson[Any], question: Question) -> Attempt:
    return Attempt(lesson, question, secrets.randbits(32))


def show_recall(lesson: Lesson[Any], t: Text) -> None:
    """The two questions at the foot of a lesson."""
    for question in lesson.questions[:2]:
        _recall_card(lesson, question, t.language)


@st.fragment
def _recall_card(lesson: Lesson[Any], question: Question, language: str) -> None:
    key = f"recall-{lesson.folder}-{question.__name__}"
    attempt = st.session_state.setdefault(key, new_attempt(lesson, question))
    with st.container(border=True):
        show_card(attempt, language)
        if attempt.revealed:
            again = Text("recall", language)("again")
            st.button(again, key=f"{key}-again", on_click=lambda: st.session_state.pop(key, None))


def show_card(attempt: Attempt, language: str) -> None:
    t, task = Text("recall", language), attempt.task
    key = f"{attempt.question.__name__}-{attempt.seed}"
    st.markdown(attempt.words("prompt", language))
    if task.code:
        st.code(task.code, language="python", wrap_lines=True)
    if task.plot:
        words = Text(attempt.lesson.folder, language)
        show_figure(Stage([], [task.plot(words)]), words, key=f"plot-{key}")
    _answer_form(attempt, key, t)
    _feedback(attempt, t)
    for level in range(attempt.hints):
        st.info(attempt.words(f"hints.{level}", language), icon=":material/lightbulb:")
    if attempt.revealed:
        st.markdown(t("worked", text=attempt.words("worked", language)))
        st.markdown(t("conditions", text=attempt.words("conditions", language)))
    elif attempt.tries:
        with st.container(horizontal=True):
            if attempt.hints < HINTS:
                st.button(t(f"hint.{attempt.hints}"), key=f"hint-{key}", on_click=attempt.hint)
            st.button(t("reveal"), key=f"reveal-{key}", on_click=attempt.reveal)


def _answer_form(attempt: Attempt, key: str, t: Text) -> None:
    task, field, done = attempt.task, f"answer-{key}", attempt.revealed
    with st.form(f"form-{key}", border=False):
        if isinstance(task, Numeric):
            label = t("number.exact" if task.exact else "number.close")
            st.text_input(label, key=field, disabled=done, autocomplete="off")
        elif isinstance(task, Select):
            labels = {
                name: attempt.words(f"options.{name}", t.language) for name in attempt.options
            }
            st.radio(t("choose"), labels, None, labels.__getitem__, key=field, disabled=done)
        else:
            st.text_area(t("explain"), key=field, disabled=done, max_chars=2000)
        with st.container(horizontal=True):
            st.form_submit_button(
                t("check"),
                type="primary",
                disabled=done,
                on_click=lambda: attempt.answer(st.session_state.get(field)),
            )
            if not attempt.tries:
                st.form_submit_button(t("pass"), on_click=attempt.pass_)


def _feedback(attempt: Attempt, t: Text) -> None:
    if attempt.slip:
        st.warning(
            t("slip", text=attempt.words(f"slips.{attempt.slip}", t.language)),
            icon=":material/close:",
        )
    elif attempt.feedback:
        show = {"right": st.success, "wrong": st.warning}.get(attempt.feedback, st.info)
        show(t(f"feedback.{attempt.feedback}"))
    if attempt.slip or attempt.revealed:
        scene = attempt.task.slip_scenes.get(attempt.slip or "", attempt.task.scene)
        name = Text(attempt.lesson.folder, t.language)(f"scenes.{scene}")
        link = attempt.lesson.scene_link(scene, lang=t.language)
        st.markdown(f":material/visibility: [{t('see', scene=name)}]({link})")
