"""One question on a page."""

from collections.abc import Callable

import streamlit as st

from lessons.kit import Stage, Text
from lessons.kit.stage import show_figure
from lessons.recall.attempt import HINTS, Attempt
from lessons.recall.progress import Progress, Review, now
from lessons.recall.store import store, today
from lessons.recall.tasks import Numeric, Select


def record(attempt: Attempt) -> None:
    """From the first try on, so that walking away from a miss still counts."""
    if attempt.tries:
        attempt.began = attempt.began or (today(), now())
        store().add(Progress(reviews=(Review(attempt.id, *attempt.began, attempt.grade, now()),)))


def _then_record(attempt: Attempt, action: Callable[[], None]) -> Callable[[], None]:
    def act() -> None:
        action()
        record(attempt)

    return act


def show_card(attempt: Attempt, language: str) -> None:
    t, key = Text("recall", language), attempt.key
    show_prompt(attempt, language)
    with st.form(f"form-{key}", border=False):
        answer_field(attempt, language)
        with st.container(horizontal=True):
            check = _then_record(
                attempt, lambda: attempt.answer(st.session_state.get(attempt.field))
            )
            st.form_submit_button(
                t("check"), type="primary", disabled=attempt.revealed, on_click=check
            )
            if not attempt.tries:
                st.form_submit_button(t("pass"), on_click=_then_record(attempt, attempt.pass_))
    show_outcome(attempt, language)
    if attempt.tries and not attempt.revealed:
        with st.container(horizontal=True):
            if attempt.hints < HINTS:
                st.button(t(f"hint.{attempt.hints}"), key=f"hint-{key}", on_click=attempt.hint)
            st.button(t("reveal"), key=f"reveal-{key}", on_click=attempt.reveal)


def show_prompt(attempt: Attempt, language: str) -> None:
    st.markdown(attempt.words("prompt", language))
    if attempt.task.code:
        st.code(attempt.task.code, language="python", wrap_lines=True)
    if attempt.task.plot:
        words = Text(attempt.lesson.folder, language)
        show_figure(Stage([], [attempt.task.plot(words)]), words, key=f"plot-{attempt.key}")


def answer_field(attempt: Attempt, language: str) -> None:
    label, key, done = (
        Text("recall", language)(attempt.instruction),
        attempt.field,
        attempt.revealed,
    )
    if isinstance(attempt.task, Numeric):
        st.text_input(label, key=key, disabled=done, autocomplete="off")
    elif isinstance(attempt.task, Select):
        labels = {name: attempt.words(f"options.{name}", language) for name in attempt.options}
        st.radio(label, labels, None, labels.__getitem__, key=key, disabled=done)
    else:
        st.text_area(label, key=key, disabled=done, max_chars=2000)


def show_outcome(attempt: Attempt, language: str) -> None:
    t = Text("recall", language)
    if attempt.slip:
        st.warning(t("slip", text=attempt.words(f"slips.{attempt.slip}", language)))
    elif attempt.feedback:
        show = {"right": st.success, "wrong": st.warning, "missed": st.warning}.get(
            attempt.feedback, st.info
        )
        show(t(f"feedback.{attempt.feedback}"))
    if attempt.slip or attempt.revealed:
        scene = attempt.task.slip_scenes.get(attempt.slip or "", attempt.task.scene)
        name = Text(attempt.lesson.folder, language)(f"scenes.{scene}")
        link = attempt.lesson.scene_link(scene, lang=language)
        st.markdown(f":material/visibility: [{t('see', scene=name)}]({link})")
    for level in range(attempt.hints):
        st.info(attempt.words(f"hints.{level}", language), icon=":material/lightbulb:")
    if attempt.revealed:
        show_solution(attempt, language)
        _show_grade(attempt, t)


def show_solution(attempt: Attempt, language: str) -> None:
    for part in ("worked", "conditions"):
        st.markdown(Text("recall", language)(part, text=attempt.words(part, language)))


def _show_grade(attempt: Attempt, t: Text) -> None:
    if not any(
        (r.question, (r.day, r.at)) == (attempt.id, attempt.began) for r in store().progress.reviews
    ):
        st.caption(t("grades.practice"))
        return
    key = f"grade-{attempt.key}"

    def regrade() -> None:
        attempt.own_grade = st.session_state[key]

    st.segmented_control(
        t("grades.label"),
        ["A", "B", "C"],
        default=attempt.grade,
        required=True,
        format_func=lambda grade: t(f"grades.{grade}"),
        key=key,
        on_change=_then_record(attempt, regrade),
    )
