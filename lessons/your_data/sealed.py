"""The sealed test, which opens only on a click, and the files to take away."""

from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd
import streamlit as st

from lessons.kit import Text
from lessons.kit.words import format_number
from lessons.your_data.reading import Source
from lessons.your_data.script import script
from lessons.your_data.session import Desk
from lessons.your_data.work import Work
from regcore import study as steps
from regcore.study import Outcome, Plan, Study

TOO_GOOD = 0.95  # a gain that honest features seldom reach


def show_test(source: Source, study: Study, rule: str, desk: Desk) -> None:
    t, work, plan = desk.t, desk.work, study.design.plan
    st.header(t("sealed.heading"), anchor=False)
    settings, rows = (source.key, plan, rule), f"{len(study.design.sealed.y):,}"
    if settings not in work.opened:
        st.markdown(t("sealed.closed", rows=rows))
        icon = ":material/lock_open:"
        st.button(
            t("sealed.open"), type="primary", icon=icon, on_click=lambda: _open(work, settings)
        )
        return
    outcome = desk.result("test", settings, lambda _: steps.open_sealed(study, rule))
    st.container(key="scores").table(_scores(outcome, plan, t), hide_index=True)
    st.markdown(_verdict(outcome, t))
    if outcome.no_baseline:
        st.info(t(f"sealed.{outcome.no_baseline}"), icon=":material/info:")
    st.caption(t("sealed.caption", rows=rows))
    # Counted outside the work, since uploading the same file again unsees nothing.
    looks = st.session_state.setdefault("your-data-looks", {})
    (seen := looks.setdefault((source.content, plan.target), set())).add(settings)
    if len(seen) > 1:
        st.warning(t("sealed.looks", looks=len(seen)), icon=":material/visibility:")
    _show_downloads(work, plan, rule, t)


def _open(work: Work, settings: Hashable) -> None:
    work.opened.add(settings)
    work.resume()


def _scores(outcome: Outcome, plan: Plan, t: Text) -> pd.DataFrame:
    penalty, errors = t(f"options.penalty.{plan.penalty}"), outcome.errors
    labels = {
        "chosen": t("sealed.chosen", penalty=penalty, lam=outcome.fit.lam),
        "unpenalised": t(f"sealed.unpenalised.{plan.loss}"),
        "mean": t("sealed.mean"),
    }
    return pd.DataFrame(
        {
            t("sealed.model"): [labels[model] for model in errors],
            t(f"sealed.error.{plan.loss}"): [format_number(e, ".5g") for e in errors.values()],
            t("sealed.gain"): [format_number(outcome.gain(model), ".1%") for model in errors],
        }
    )


def _verdict(outcome: Outcome, t: Text) -> str:
    gain, margin = outcome.gain(), 2 * outcome.gain_se
    cases = {
        "none": not gain > 0,
        "too_good": gain > TOO_GOOD,
        "few": np.isnan(margin),
        "luck": gain <= margin,
        "real": True,
    }
    case = next(name for name, holds in cases.items() if holds)
    return t(f"sealed.verdict.{case}", gain=gain, margin=100 * margin)


def _show_downloads(work: Work, plan: Plan, rule: str, t: Text) -> None:
    # Streamlit keeps these functions, so they hold no result themselves: the work can be freed.
    def results() -> tuple[Study, Outcome]:
        return work.finished("study"), work.finished("test")

    options = None if work.data is None else dict(work.reading)
    files: dict[str, Callable[[], bytes]] = {
        "coefficients.csv": lambda: steps.spreadsheet(steps.coefficients(*results())),
        "predictions.csv": lambda: steps.spreadsheet(
            steps.predictions(work.finished("table").table, *results())
        ),
        "script.py": lambda: script(work.name, options, plan, rule).encode(),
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
