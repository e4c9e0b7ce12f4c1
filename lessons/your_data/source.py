"""Where the table comes from: an upload, or else a bundled set."""

from pathlib import Path
from urllib.parse import quote

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lessons.kit import Text
from lessons.patches import discard_upload, session_probe
from lessons.your_data.wording import as_markdown, short
from lessons.your_data.work import Work

EXAMPLES = ("diabetes", "macro", "longley")
WORK, CHOSEN, UPLOADS = "your-data-work", "your-data-chosen", "your-data-uploads"
SCRIPT, STYLE = (Path(__file__).with_name(n).read_text("utf-8") for n in ("tab.js", "page.css"))


def choose_work(t: Text) -> Work | None:
    """None while the reader's table is lost and they have chosen no other."""
    state = st.session_state
    if WORK not in state:
        state[WORK] = Work(EXAMPLES[0])
    work: Work = state[WORK]
    lost = _lost_by_tab(work) or (work.name if work.expired else None)
    st.html(f"<style>{STYLE}</style>")

    left, right = st.columns([3, 2], vertical_alignment="center")
    key = f"upload-{state.get(UPLOADS, 0)}"
    left.file_uploader(
        t("source.upload"), key=key, on_change=_take, args=(key,), label_visibility="collapsed"
    )
    limit = st.get_option("server.maxUploadSize")
    st.container(key="refused").error(t("source.refused", megabytes=limit), icon=":material/error:")
    if work.data is not None:
        row = right.container(horizontal=True, vertical_alignment="center", key="uploaded")
        row.text(t("source.yours", name=short(work.name, 40)))
        row.button(t("source.remove"), on_click=_start, args=(EXAMPLES[0],))
        return work
    key = f"example-{t.language}"
    state[key] = None if lost else work.name
    right.selectbox(
        t("source.example"),
        EXAMPLES,
        None if lost else 0,
        {name: t(f"source.examples.{name}") for name in EXAMPLES}.__getitem__,
        key=key,
        on_change=lambda: _start(state[key] or EXAMPLES[0]),
        placeholder=t("source.none"),
    )
    if lost:
        st.warning(as_markdown(t("source.lost", name=short(lost, 60))), icon=":material/history:")
    return None if lost else work


def _lost_by_tab(work: Work) -> str | None:
    """The name of a file that this tab gave to an earlier session."""
    chosen = st.session_state.get(CHOSEN, False)
    said = None if chosen else st.session_state.get("tab", {}).get("lost")
    data = {"chosen": chosen, "name": None if work.data is None else work.name, "lost": said}
    tab = st.components.v2.component(
        "regcore_tab", html='<i class="rl-tab"></i>', js=SCRIPT, isolate_styles=False
    )
    with st.container(key="tab-box"):
        tab(key="tab", data=data, on_lost_change=lambda: None)
    return said if isinstance(said, str) else None


def _take(key: str) -> None:
    """The file moves out of the widget, which would drop it on a change of page."""
    if not isinstance(upload := st.session_state[key], UploadedFile):
        return  # already taken, by a run that a click interrupted
    name = upload.name
    for character in '"\r\n':  # a browser sends these escaped
        name = name.replace(quote(character), character)
    _start(name, upload.getvalue())
    discard_upload(upload.file_id)
    st.session_state[UPLOADS] = st.session_state.get(UPLOADS, 0) + 1


def _start(name: str, data: bytes | None = None) -> None:
    st.session_state[WORK].release()
    patience = st.get_option("server.disconnectedSessionTTL")
    st.session_state[WORK] = Work(name, data, session_probe(), patience)
    st.session_state[CHOSEN] = True
