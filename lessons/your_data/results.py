"""The results, in the order of their cost: the curve is on screen before the extras start."""

from collections.abc import Hashable, Sequence

import pandas as pd
import streamlit as st

from lessons.kit import Text
from lessons.kit.payload import pack
from lessons.kit.stage import show_packed
from lessons.kit.words import format_number
from lessons.your_data import figures
from lessons.your_data.choices import Choices
from lessons.your_data.script import script
from lessons.your_data.session import count_looks, explained, kept, kept_with_progress
from lessons.your_data.source import Source
from lessons.your_data.wording import sentences, short
from regcore import study as steps
from regcore.study import Design, Outcome, Study
from regcore.study.splits import FOLDS
from regcore.study.validation import RESAMPLES, Progress

QUICK_WORK = 5e8  # rows × columns², roughly; above it the resamples wait to be asked for
LOGISTIC_COST = 10
OPEN_NOTES = 900  # characters; longer notes scroll


def show_results(source: Source, choices: Choices, t: Text) -> None:
    inputs, rule = (source.key, choices.plan), choices.rule
    notes, study = [*source.notes, *choices.notes], None
    with st.container(), explained(t):
        design = kept("design", inputs, lambda: steps.design_of(source.frame, choices.plan))
        notes += _design_notes(design, t)
        study = kept_with_progress(
            "study", inputs, t("progress.folds"), lambda tell: steps.validate(design, tell)
        )
        data = kept("stage", (inputs, rule, t), lambda: pack(figures.stage(study, rule, t), t))
        show_packed(data, "your-data-stage")
    left, right = st.columns(2, gap="large")
    with right:
        _show_notes(notes, t)
    if study is None:
        return
    with left, explained(t):
        _show_test(source, study, rule, t)
    left, right = st.columns(2, gap="large")
    with left, explained(t):
        _show_collinearity(study.design, inputs, t)
    with right, explained(t):
        _show_selection(study, rule, inputs, t)


def _design_notes(design: Design, t: Text) -> list[str]:
    plan, sizes = design.plan, (len(design.open.y), len(design.sealed.y))
    split = t(
        "notes.shuffled" if plan.date is None else "notes.dated",
        open=f"{sizes[0]:,}",
        sealed=f"{sizes[1]:,}",
        folds=FOLDS,
        horizon=plan.horizon,
    )
    classes = [short(label, 40) for label in design.classes]
    coded = [t("notes.classes", zero=classes[0], one=classes[1])] if classes else []
    return [split, *coded, *sentences(design.remarks, t)]


def _show_notes(notes: Sequence[str], t: Text) -> None:
    st.header(t("notes.heading"), anchor=False)
    text = "\n".join(f"• {note}" for note in notes)
    st.container(height=320 if len(text) > OPEN_NOTES else "content", key="notes").text(text)


def _show_test(source: Source, study: Study, rule: str, t: Text) -> None:
    plan = study.design.plan
    st.header(t("sealed.heading"), anchor=False)

    def score(tell: Progress) -> Outcome:
        tell(0)
        return steps.open_sealed(study, rule)

    outcome = kept_with_progress("test", (source.key, plan, rule), t("progress.test"), score)
    labels = {
        "chosen": t(
            "sealed.chosen", penalty=t(f"options.penalty.{plan.penalty}"), lam=outcome.fit.lam
        ),
        "unpenalised": t(f"sealed.unpenalised.{plan.loss}"),
        "mean": t("sealed.mean"),
    }
    errors = outcome.errors
    table = {
        t("sealed.model"): [labels[model] for model in errors],
        t(f"sealed.error.{plan.loss}"): [format_number(e, ".5g") for e in errors.values()],
    }
    if errors["mean"] > 0:
        gains = [format_number(1 - error / errors["mean"], ".1%") for error in errors.values()]
        table[t("sealed.gain")] = gains
    st.container(key="scores").table(pd.DataFrame(table), hide_index=True)
    if outcome.no_baseline:
        st.info(t(f"sealed.{outcome.no_baseline}"), icon=":material/info:")
    st.caption(t("sealed.caption", rows=f"{len(study.design.sealed.y):,}"))
    looks = count_looks((source.name, source.frame.shape, plan.target), (plan, rule))
    if looks > 1:
        st.warning(t("sealed.looks", looks=looks), icon=":material/visibility:")
    _show_downloads(source, study, outcome, rule, t)


def _show_downloads(source: Source, study: Study, outcome: Outcome, rule: str, t: Text) -> None:
    files = {
        "coefficients.csv": lambda: steps.spreadsheet(steps.coefficients(study, outcome)),
        "predictions.csv": lambda: steps.spreadsheet(
            steps.predictions(source.frame, study, outcome)
        ),
        "script.py": lambda: script(source.name, source.options, study.design.plan, rule).encode(),
    }
    row = st.container(horizontal=True)
    for name, content in files.items():
        stem, suffix = name.split(".")
        row.download_button(
            t(f"download.{stem}"),
            content,
            f"regcore_{name}",
            "text/csv" if suffix == "csv" else "text/x-python",
            on_click="ignore",
            icon=":material/download:",
        )


def _show_collinearity(design: Design, inputs: Hashable, t: Text) -> None:
    st.header(t("pairs.heading"), anchor=False)
    found = kept("collinearity", inputs, lambda: steps.collinearity(design))
    if found is None:
        st.markdown(t("pairs.none"))
        return
    data = kept("pairs", (inputs, t), lambda: pack(figures.correlations(found, t), t))
    show_packed(data, "your-data-pairs")
    key = "pairs.singular" if found.condition == float("inf") else "pairs.condition"
    st.caption(t(key, condition=found.condition))


def _show_selection(study: Study, rule: str, inputs: Hashable, t: Text) -> None:
    st.header(t("selection.heading"), anchor=False)
    plan, (n, p) = study.design.plan, study.design.open.X.shape
    if plan.penalty == "ridge":
        st.markdown(t("selection.ridge"))
        return
    work = n * p * p * (LOGISTIC_COST if plan.loss == "logistic" else 1)
    if work > QUICK_WORK and not st.toggle(t("selection.start"), key=f"resample-{hash(inputs)}"):
        return
    lam = float(study.path.lams[study.position(rule)])
    shares = kept_with_progress(
        "shares",
        (inputs, lam),
        t("progress.halves"),
        lambda tell: steps.selection_frequencies(study, lam, tell),
    )
    data = kept("bars", (inputs, lam, t), lambda: pack(figures.frequencies(study, shares, t), t))
    show_packed(data, "your-data-selection")
    key = "selection.rows" if plan.date is None else "selection.dates"
    st.caption(t(key, lam=lam, resamples=RESAMPLES, often=int((shares >= 0.5).sum()), p=p))
