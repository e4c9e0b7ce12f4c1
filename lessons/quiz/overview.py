"""What is due, mastery by lesson, the exam date, and moving progress between browsers."""

from collections.abc import Mapping
from datetime import date, timedelta

import numpy as np
import streamlit as st

from lessons import catalog
from lessons.kit import Axis, Panel, Rects, Stage, Text
from lessons.kit.stage import show_figure
from lessons.quiz.anki import anki_deck
from lessons.quiz.bank import bank, questions_on
from lessons.recall.progress import MOST_BYTES, Exam, Progress, Unusable, load, now
from lessons.recall.schedule import Standing, in_study_order, standings
from lessons.recall.store import Store, today


def show_overview(store: Store, t: Text) -> None:
    known = standings(store.progress, today())
    st.header(t("progress.due"), anchor=False)
    _show_due(known, t)
    _show_exam_date(store, t)
    st.header(t("progress.mastery"), anchor=False)
    _show_mastery(known, t)
    st.header(t("progress.file"), anchor=False)
    st.markdown(t("progress.where"))
    _show_files(store, t)


def _show_due(known: Mapping[str, Standing], t: Text) -> None:
    tried = [name for name in bank() if name in known]
    due = [name for name in in_study_order(tried, known, today()) if known[name].due <= today()]
    if not due:
        coming = min((known[name].due for name in tried), default=None)
        st.markdown(t("progress.next", day=str(coming)) if coming else t("progress.none"))
        return
    table = {
        t("progress.lesson"): [Text(bank()[name][0].folder, t.language)("name") for name in due],
        t("progress.number"): [
            bank()[name][0].questions.index(bank()[name][1]) + 1 for name in due
        ],
        t("progress.grade"): [known[name].grade for name in due],
        t("progress.recall"): [f"{known[name].recall:.0%}" for name in due],
        t("progress.since"): [str(known[name].due) for name in due],
    }
    st.dataframe(table, hide_index=True)


def _show_exam_date(store: Store, t: Text) -> None:
    exam = store.progress.exam
    day = (
        exam.day if exam and exam.day and today() <= exam.day <= today() + timedelta(730) else None
    )
    key = f"exam-date-{day}"

    def save() -> None:
        chosen: date | None = st.session_state[key]
        store.add(Progress(exam=Exam(chosen, now())))

    st.date_input(
        t("progress.exam"),
        day,
        today(),
        today() + timedelta(730),
        key=key,
        on_change=save,
        format="YYYY-MM-DD",
    )
    if day:
        st.button(
            t("progress.no_exam"), on_click=lambda: store.add(Progress(exam=Exam(None, now())))
        )


def _show_mastery(known: Mapping[str, Standing], t: Text) -> None:
    grades = [
        [known[q].grade if q in known else "" for q in questions_on(f)] for f in catalog.FOLDERS
    ]
    rows = [sorted(lesson, key=lambda g: g or "D") for lesson in grades]
    marks = []
    for grade, color in (("A", "truth"), ("B", "accent"), ("C", "wrong"), ("", "muted")):
        cells = [
            (x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == grade
        ]
        x, y = np.reshape(cells, (-1, 2)).T
        half = {"A": 0.4, "B": 0.27, "C": 0.12, "": 0.4}[
            grade
        ]  # so that colour is not the only sign
        name = Text("recall", t.language)(f"grades.{grade or 'new'}")
        marks.append(
            Rects(
                x + 0.05, y - half, x + 0.95, y + half, not grade, color=color, width=0.7, name=name
            )
        )
    names = [Text(folder, t.language)("name") for folder in catalog.FOLDERS]
    summary = "; ".join(
        f"{name}: {' '.join(g or '–' for g in row)}" for name, row in zip(names, rows, strict=True)
    )
    x_axis = Axis(0, max(map(len, rows)), ticks={})
    panel = Panel(t("progress.each"), summary, x_axis, Axis.of_names(names).flipped(), marks)
    show_figure(Stage([], [panel]), t, key="mastery")


def _show_files(store: Store, t: Text) -> None:
    with st.container(horizontal=True):
        # What cannot be read is handed over as it is, so that nothing is lost.
        saved = store.raw if store.unreadable and store.raw else store.progress.dump()
        st.download_button(
            t("progress.export"),
            saved,
            "regcore-progress.json",
            "application/json",
            icon=":material/download:",
            on_click="ignore",
        )
        st.download_button(
            t("progress.anki"),
            lambda: anki_deck(t.language),
            "regcore-anki.txt",
            "text/plain",
            icon=":material/style:",
            on_click="ignore",
        )
        if st.button(t("progress.reset"), icon=":material/delete:"):
            st.dialog(t("progress.reset"))(_confirm_reset)(store, t)

    def merge() -> None:
        upload = st.session_state["import"]
        try:
            if upload:
                store.add(load(upload.getvalue()))
            st.session_state["imported"] = upload and "merged"
        except Unusable as reason:
            st.session_state["imported"] = reason.args[0]

    st.file_uploader(
        t("progress.import"), key="import", on_change=merge, max_upload_size=MOST_BYTES // 10**6
    )
    if st.session_state.get("import") and (outcome := st.session_state.get("imported")):
        (st.success if outcome == "merged" else st.warning)(t(f"progress.imported.{outcome}"))


def _confirm_reset(store: Store, t: Text) -> None:
    st.markdown(t("progress.sure"))
    with st.container(horizontal=True):
        if st.button(t("progress.erase"), on_click=store.erase) | st.button(
            t("progress.keep"), type="primary"
        ):
            st.rerun()
