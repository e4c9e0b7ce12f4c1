import streamlit as st

from lessons.kit.modes import text_of
from lessons.kit.page import show_heading
from lessons.your_data.choices import choose
from lessons.your_data.results import show_results
from lessons.your_data.session import explained
from lessons.your_data.source import choose_source

t = text_of("your_data")
show_heading(t)

source = None
with st.container(), explained(t):
    source = choose_source(t)
if source is not None:
    show_results(source, choose(source, t), t)
