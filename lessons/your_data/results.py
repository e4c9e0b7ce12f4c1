"""The results, in the order of their cost: the curve is on screen before the extras start."""

from collections.abc import Callable, Hashable, Sequence

import streamlit as st

from lessons.frame import show_html
from lessons.kit import Stage, Text
from lessons.kit.stage import figure_html
from lessons.your_data import figures, split
from lessons.your_data.reading import Source
from lessons.your_data.sealed import show_test
from lessons.your_data.session import Desk
from lessons.your_data.wording import as_markdown, sentences, short
from regcore import study as steps
from regcore.study import Design, Plan, Study
from regcore.study.validation import RESAMPLES

QUICK_WORK = 5e8  # rows × columns², roughly; above it the resamples wait to be asked for
LOGISTIC_COST = 10
OPEN_NOTES = 900  # characters; longer notes scroll


def show_results(source: Source, plan: Plan, rule: str, notes: list[str], desk: Desk) -> None:
    t, frame, inputs = desk.t, source.table.frame, (source.key, plan)
    design = study = None

    def encode(_: object) -> Design:
        made = steps.design_of(frame, plan)
        desk.work.claim(made.open.X.size + made.sealed.X.size)
        return made

    with st.container(), desk.explained():
        design = made = desk.result("design", inputs, encode)
        notes = [*notes, *_design_notes(made, t)]
        st.container(key="split-words").markdown(as_markdown(split.sentence(frame, made, t)))
        study = fitted = desk.result("study", inputs, lambda tell: steps.validate(made, tell))
        _show_figure("stage", (inputs, rule), lambda: figures.stage(fitted, rule, t), desk)
        st.caption(t("path.note"))
    left, right = st.columns(2, gap="large")
    if study is not None:
        with left, desk.explained():
            show_test(source, study, rule, desk)
    with right if study is not None else left, desk.explained():
        st.header(t("notes.heading"), anchor=False)
        if design is not None:
            with st.container(key="split"):
                _show_figure("split", inputs, lambda: split.picture(frame, made, t), desk)
        _show_notes(notes)
    if study is None:
        return
    left, right = st.columns(2, gap="large")
    with left, desk.explained():
        _show_collinearity(study.design, inputs, desk)
    with right, desk.explained():
        _show_selection(study, rule, inputs, desk)


def _show_figure(name: str, inputs: Hashable, draw: Callable[[], Stage], desk: Desk) -> None:
    html = desk.work.drawn(name, (inputs, desk.t), lambda: figure_html(draw(), desk.t))
    show_html(html, f"your-data-{name}")


def _design_notes(design: Design, t: Text) -> list[str]:
    kind = "shuffled" if design.open.dates is None else "dated"
    notes = [t(f"notes.{kind}", open=f"{len(design.open.y):,}", folds=len(design.folds))]
    if design.open.dates is None and design.open.ties.classes is not None:
        notes.append(t("notes.stratified"))
    if classes := [short(label, 40) for label in design.classes]:
        notes.append(t("notes.classes", zero=classes[0], one=classes[1]))
    return [*notes, *sentences(design.remarks, t)]


def _show_notes(notes: Sequence[str]) -> None:
    text = "\n".join(f"• {note}" for note in notes)
    st.container(height=320 if len(text) > OPEN_NOTES else "content", key="notes").text(text)


def _show_collinearity(design: Design, inputs: Hashable, desk: Desk) -> None:
    t = desk.t
    st.header(t("pairs.heading"), anchor=False)
    found = desk.result("collinearity", inputs, lambda _: steps.collinearity(design))
    if found is None:
        st.markdown(t("pairs.none"))
        return
    _show_figure("pairs", inputs, lambda: figures.correlations(found, t), desk)
    key = "pairs.singular" if found.condition == float("inf") else "pairs.condition"
    st.caption(t(key, condition=found.condition))


def _show_selection(study: Study, rule: str, inputs: Hashable, desk: Desk) -> None:
    t, plan, (n, p) = desk.t, study.design.plan, study.design.open.X.shape
    st.header(t("selection.heading"), anchor=False)
    if plan.penalty == "ridge":
        st.markdown(t("selection.ridge"))
        return
    if n * p * p * (LOGISTIC_COST if plan.loss == "logistic" else 1) > QUICK_WORK:
        wanted = desk.work.chosen.get("resample", False)
        st.toggle(t("selection.start"), **desk.edit("resample", wanted))
        if not wanted:
            return
    lam = float(study.path.lams[study.position(rule)])
    shares = desk.result(
        "shares", (inputs, lam), lambda tell: steps.selection_frequencies(study, lam, tell)
    )
    _show_figure("selection", (inputs, lam), lambda: figures.frequencies(study, shares, t), desk)
    key = {"shuffled": "rows", "grouped": "subjects"}.get(split.kind_of(study.design), "dates")
    often = int((shares >= 0.5).sum())
    st.caption(t(f"selection.{key}", lam=lam, resamples=RESAMPLES, often=often, p=p))
