"""The two-way converter below the stage. Each widget's key is its name in the URL."""

from collections.abc import Mapping

import streamlit as st

import regcore as rc
from lessons.conventions.calls import IN_R, LOG_LOSS, argument_names, arguments, call, everywhere
from lessons.kit import Text
from regcore.conventions import Strength

# Streamlit writes an option's label to the URL, so these are the same in every language.
OPTIONS = {{"course": "regcore", "sse": "SSE"}.get(name, name): name for name in rc.CONVENTIONS}
SMALLEST, LARGEST = 1e-12, 1e12


@st.fragment
def show_converter(t: Text) -> None:
    st.header(t("converter.title"), anchor="converter")
    st.markdown(t("converter.intro"))
    with st.container(key="converter", border=True):
        left, right = st.columns(2)
        with left:
            source = _library("from", "regcore", t)
        with right:
            target = _library("to", "sklearn.Ridge", t)
        value, mix, n, y_sd = _setting(source, t)
        if rc.CONVENTIONS[source].inverted and value < SMALLEST:
            st.info(t("converter.zero_c"))
            return
        settings = everywhere(source, value, mix, n, y_sd)
        _show_call(source, target, settings[target], t)
    st.table(_table(settings, t), border="horizontal", hide_index=True)
    st.caption(t("converter.symbols"))


def _library(key: str, default: str, t: Text) -> str:
    labels = list(OPTIONS)
    label = t(f"converter.{key}")
    return OPTIONS[st.selectbox(label, labels, labels.index(default), key=key, bind="query-params")]


def _setting(source: str, t: Text) -> tuple[float, float, int, float]:
    convention, columns = rc.CONVENTIONS[source], st.columns(4, vertical_alignment="bottom")
    value_name, mix_name = argument_names(source)

    def number(
        column: int, key: str, low: float, high: float, default: float, step: float
    ) -> float:
        label = t(f"converter.{key}", value=value_name, mix=mix_name)
        return columns[column].number_input(
            label,
            low,
            high,
            default,
            step,
            format="%.0f" if key == "n" else "%g",
            key=key,
            bind="query-params",
        )

    value, mix = number(0, "value", 0.0, LARGEST, 0.1, 0.1), convention.only_ratio
    if mix is None:
        mix = round(number(1, "mix", 0.0, 1.0, 0.0, 0.1), 12)  # ten steps of 0.1 must make 1
    else:
        columns[1].text_input(t("converter.fixed_mix"), f"{mix:g}", disabled=True)
    # Not an integer input, because Streamlit fails on "inf" in the URL of one.
    n = round(number(2, "n", 1.0, LARGEST, 80.0, 10.0))
    return value, mix, n, number(3, "y_sd", SMALLEST, LARGEST, 2.0, 0.5)


def _show_call(source: str, target: str, setting: Strength | None, t: Text) -> None:
    name = t(f"libraries.{target}")
    if setting is None:
        st.info(t(f"converter.only.{rc.CONVENTIONS[target].only_ratio:g}", library=name))
        return
    st.markdown(t("converter.answer", library=name, setting=arguments(target, setting)))
    st.code(call(target, setting), language="r" if target in IN_R else "python")
    if f"converter.notes.{target}" in t:
        st.caption(t(f"converter.notes.{target}"))
    if target in LOG_LOSS or source in LOG_LOSS:
        st.caption(t("converter.log_loss"))


def _table(settings: Mapping[str, Strength | None], t: Text) -> dict[str, list[str]]:
    def shown(name: str) -> str:
        setting = settings[name]
        return f"`{arguments(name, setting)}`" if setting else t("converter.cannot")

    names = sorted(settings, key=LOG_LOSS.__contains__)
    return {
        t("converter.columns.library"): [t(f"libraries.{name}") for name in names],
        t("converter.columns.setting"): [shown(name) for name in names],
        t("converter.columns.rule"): [t(f"converter.rules.{name}") for name in names],
    }
