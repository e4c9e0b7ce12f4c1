import inspect

import streamlit as st

from lessons.exercises import LAB, TAUGHT_IN
from lessons.exercises.experiment import HOLD_OUT, ROWS, SAMPLES, TRUTH
from lessons.exercises.snippet import snippet
from lessons.kit.modes import text_of
from lessons.kit.page import show_heading
from lessons.kit.stage import show_lab
from lessons.navigation import page_of
from regcore.exercises import solutions, starter

t = text_of("exercises")


def step(key: str, **fields: int) -> None:
    st.header(t(f"{key}.heading"), anchor=False)
    if f"{key}.text" in t:
        st.markdown(t(f"{key}.text", **fields))


@st.fragment
def stage_and_snippet() -> None:
    settings, values = show_lab(LAB, t)
    with st.container(horizontal_alignment="center").container(width=860):
        st.markdown(t("compare.yours"))
        st.code(snippet(settings, values), language="python")
        st.markdown(t("compare.questions"))
        st.expander(t("compare.reveal"), icon=":material/lightbulb:").markdown(t("compare.answers"))


with st.container(horizontal_alignment="center").container(width=860):
    show_heading(t)
    step("download")
    st.download_button(
        t("download.button"),
        inspect.getsource(starter),
        "my_solution.py",
        "text/x-python",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
    step("write")
    cards = [*st.columns(2, border=True), *st.columns(2, border=True)]
    for card, (name, folder) in zip(cards, TAUGHT_IN.items(), strict=True):
        card.markdown(t(f"write.{name}"))
        label = t("write.lesson", title=text_of(folder)("title"))
        card.page_link(page_of(folder), label=label)
    step("check")
    command = "check my_solution.py" + ("" if t.language == "en" else f" --lang {t.language}")
    st.code(f"regcore {command}", language=None, wrap_lines=True)
    st.markdown(t("check.run_py"))
    st.code(f"python3 run.py {command}", language=None, wrap_lines=True)
    st.markdown(t("check.judged"))
    step("solutions")
    for name in TAUGHT_IN:
        with st.expander(t(f"solutions.{name}"), icon=":material/code:"):
            st.code(inspect.getsource(getattr(solutions, name)), language="python")
    step("compare", samples=SAMPLES, rows=ROWS, p=len(TRUTH), hold_out=HOLD_OUT)
stage_and_snippet()
