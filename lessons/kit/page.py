"""The frame of a page: question, stage, then the reasoning below the fold."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lessons.kit.lesson import Lesson
from lessons.kit.modes import mode, text_of
from lessons.kit.stage import show_lab
from lessons.kit.text import Text
from lessons.recall.study import show_study


def reading_column() -> DeltaGenerator:
    """Lines of text short enough to read."""
    return st.container(key="prose", horizontal_alignment="center").container(width=860)


def show_heading(t: Text) -> None:
    st.title(t("title"), anchor=False)
    # Always there, so that entering presenter mode does not remount the stage below it.
    st.container(key="intro").markdown(t("intro"))


def show_lesson(lesson: Lesson[Any], extra: Callable[[Text], None] | None = None) -> None:
    """`extra` draws what is particular to one page, just below the stage."""
    t = text_of(lesson.folder)
    show_heading(t)
    _stage_and_snippet(lesson, t)
    if mode("present"):
        return
    with reading_column():
        if extra:
            extra(t)
        _reasoning(lesson, t)
        st.header(t("page.recall"), anchor=False)
        show_study(lesson, t.language)
        st.header(t("page.reading"), anchor=False)
        st.markdown(t("reading"))


@st.fragment
def _stage_and_snippet(lesson: Lesson[Any], t: Text) -> None:
    settings, values = show_lab(lesson, t)
    if mode("present"):
        return
    with st.container(key="snippet"), st.expander(t("page.snippet"), icon=":material/code:"):
        st.code(inspect.cleandoc(lesson.snippet(settings, values)), language="python")


def _reasoning(lesson: Lesson[Any], t: Text) -> None:
    facts = _facts(lesson)
    st.header(t("page.derivation"), anchor=False)
    st.markdown(t("derivation", **facts))
    st.header(t("page.conditions"), anchor=False)
    st.markdown(t("conditions", **facts))
    st.header(t("page.mistake"), anchor=False)
    st.warning(t("mistake", **facts), icon=":material/report:")
    with st.expander(t("page.source"), icon=":material/function:"):
        st.code(_source(lesson), language="python")


@cache
def _facts(lesson: Lesson[Any]) -> Mapping[str, Any]:
    return lesson.facts()


@cache
def _source(lesson: Lesson[Any]) -> str:
    return "\n\n".join(f"# {part.__module__}\n{inspect.getsource(part)}" for part in lesson.sources)
