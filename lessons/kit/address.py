"""Streamlit widgets whose value lives in the URL, in the same form in every language."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st


def choice_in_url(
    name: str, label: str, options: Mapping[str, str], widget: Callable[..., Any], **more: Any
) -> str:
    """`options` maps tokens to labels. The first is the default."""
    key, asked = f"choice-{name}", st.query_params.get(name)
    st.session_state[key] = asked if asked in options else next(iter(options))

    def remember() -> None:
        st.query_params[name] = st.session_state[key]

    return str(
        widget(label, list(options), format_func=options.get, key=key, on_change=remember, **more)
    )
