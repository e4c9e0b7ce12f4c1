"""Results kept in the reader's own session, never in a cache that others share."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from lessons.kit import Text
from lessons.your_data.wording import as_markdown, explain
from regcore import ConvergenceWarning
from regcore.study.validation import Progress

T = TypeVar("T")
FAILURES = (ValueError, ConvergenceWarning)


def kept(name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
    """The latest result under each name is kept. So is a failure, which is raised again."""
    store = st.session_state.setdefault("your-data-results", {})
    if name not in store or store[name][0] != inputs:
        store.pop(name, None)  # frees its memory first
        try:
            store[name] = inputs, compute()
        except FAILURES as error:
            store[name] = inputs, error
    result = store[name][1]
    if isinstance(result, FAILURES):
        raise result.with_traceback(None)
    return result


def kept_with_progress(
    name: str, inputs: Hashable, label: str, compute: Callable[[Progress], T]
) -> T:
    bar = st.empty()
    try:
        return kept(name, inputs, lambda: compute(lambda share: bar.progress(share, label)))
    finally:
        bar.empty()


@contextmanager
def explained(t: Text) -> Iterator[None]:
    """A failure ends the block with a message, and the page carries on."""
    try:
        yield
    except FAILURES as error:
        st.error(as_markdown(explain(error, t)), icon=":material/error:")


def count_looks(subject: Hashable, settings: Hashable) -> int:
    """Under how many different settings this reader has seen the subject's test score."""
    seen = st.session_state.setdefault("your-data-looks", {}).setdefault(subject, set())
    seen.add(settings)
    return len(seen)
