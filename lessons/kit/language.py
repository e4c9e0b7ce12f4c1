"""Which language this reader sees."""

import streamlit as st

from lessons.kit.text import LANGUAGES, Text


def text_of(folder: str) -> Text:
    asked = st.query_params.get("lang")
    return Text(folder, asked if asked in LANGUAGES else LANGUAGES[0])
