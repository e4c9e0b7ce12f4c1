"""The page, from top to bottom: the table, the choices, the results."""

from dataclasses import replace

import streamlit as st

from lessons.kit import Text
from lessons.your_data import choices, reading
from lessons.your_data.reading import Source
from lessons.your_data.results import show_results
from lessons.your_data.session import Desk
from lessons.your_data.source import CHOSEN, choose_work
from lessons.your_data.wording import as_markdown, listed
from regcore.data import Ambiguous, TableError, load
from regcore.study import Plan
from regcore.study.defaults import Suggestion


def show_your_data(t: Text) -> None:
    if (work := choose_work(t)) is None:
        return
    desk = Desk(work, t)
    key = "own-work" if st.session_state.get(CHOSEN) else "example-work"
    with st.container(key=key), desk.explained():
        try:
            source = reading.read(desk)
        except TableError as error:
            _show_unread(error, desk)
            return
        _show_study(source, desk)


def _show_unread(error: TableError, desk: Desk) -> None:
    if isinstance(error, Ambiguous):
        reading.ask(error, desk)
    else:
        st.error(as_markdown(error.note.text(desk.t.language)), icon=":material/error:")
    reading.show_sheets(error, desk)
    with st.expander(desk.t("reading.heading"), icon=":material/tune:"):
        reading.show_corrections(error, desk)


def _show_study(source: Source, desk: Desk) -> None:
    t, table = desk.t, source.table
    found, above = None, st.container()
    with above:
        reading.show_sheets(table, desk)
    with above, desk.explained():
        found = choices.suggested(source, desk)
        plan, rule = choices.show_roles(source, found.plan, desk)
    n, p = table.frame.shape
    with st.expander(t("choose.table", rows=f"{n:,}", columns=f"{p:,}"), icon=":material/table:"):
        if found is not None:
            plan = replace(plan, features=choices.show_features(source, found, desk))
        if desk.work.data is None:
            reading.show_preview(table, desk)
        else:
            left, right = st.columns([3, 2])
            with left:
                reading.show_preview(table, desk)
            with right:
                reading.show_corrections(table, desk)
    if found is None:
        return
    restated = [n for n, why in found.left_out.items() if why == "identity"]
    with st.container():
        for key, kept in (("identity_kept", True), ("identity", False)):
            if names := [name for name in restated if (name in plan.features) == kept]:
                words = t(f"left_out.{key}", columns=listed(names), target=listed([plan.target]))
                st.warning(as_markdown(words), icon=":material/content_copy:")
    show_results(source, plan, rule, _notes(source, found, plan, desk), desk)


def _notes(source: Source, found: Suggestion, plan: Plan, desk: Desk) -> list[str]:
    t, used = desk.t, {plan.target, plan.date, plan.asset, *plan.within, *plan.features}
    notes = [note.text(t.language) for note in source.table.notes]
    if desk.work.data is None:
        notes.append(t("source.credit", credit=load(desk.work.name).credit))
        if desk.work.name == "diabetes":
            notes.append(t("notes.diabetes"))
    unused = [name for name in source.table.frame.columns if name not in used]
    reasons = {name: found.left_out.get(name, "chosen") for name in unused}
    for name in source.table.id_columns:  # the reader's notes name these already
        reasons.pop(name, None)
    for reason in dict.fromkeys(reasons.values()):
        names = [name for name, why in reasons.items() if why == reason]
        notes.append(t(f"left_out.{reason}", columns=listed(names), target=listed([plan.target])))
    return notes
