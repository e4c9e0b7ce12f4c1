"""Regularization Lab. Start it with `streamlit run app.py`, or with the `regcore` command."""

import sys
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

# An installed copy lives outside the import path, so that it adds no top-level `lessons`.
sys.path.insert(0, str(Path(__file__).parent))

from lessons import patches
from lessons.navigation import run_page, show_failure
from lessons.server import Front, lifespan

patches.apply()


def main() -> None:
    run_page()


# With a callable, Streamlit leaves pages/ to the navigation, and deep links work on a cold server.
app = st.App(main, lifespan=lifespan, middleware=[Middleware(Front)], on_script_error=show_failure)
