"""Put a stage on a Streamlit page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import streamlit as st

from lessons.kit.figure import Stage
from lessons.kit.frames import Slider
from lessons.kit.lesson import Lab, Query
from lessons.kit.payload import pack
from lessons.kit.text import Text

WEB = Path(__file__).with_name("web")


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob(pattern)))


# A component takes one module, so the files are joined and their imports of each other dropped.
_component = st.components.v2.component(
    "regcore_stage",
    js=re.sub(r"(?m)^import .*\n", "", _joined("*.js")),
    css=_joined("*.css"),
    isolate_styles=False,
)


@lru_cache(maxsize=200)
def _packed(lab: Lab[Any], settings: Any, t: Text) -> tuple[Sequence[Slider], bytes]:
    stage = lab.stage(settings, t)
    return stage.sliders, pack(stage, t, lab, settings)


def _query(key: str) -> Query:
    # The stage rewrites the URL without Streamlit's knowledge, so its own report comes first.
    reported = st.session_state.get(key, {}).get("query")
    query = reported if isinstance(reported, dict) else st.query_params.to_dict()
    return {name: str(value) for name, value in query.items()}


def show_lab(lab: Lab[Any], t: Text) -> tuple[Any, dict[str, float]]:
    """Show the stage that the URL asks for. Returns its settings and its sliders' values."""
    key = f"stage-{lab.folder}"
    query = _query(key)
    settings = lab.settings(query)
    sliders, data = _packed(lab, settings, t)
    _component(key=key, data=data, on_query_change=lambda: None)
    return settings, {s.name: float(s.values[s.position(query.get(s.name))]) for s in sliders}


def show_figure(stage: Stage, t: Text, key: str) -> None:
    """Show a stage that has no scenes and no place in the URL or in the shared cache."""
    _component(key=key, data=pack(stage, t))


def show_packed(data: bytes, key: str) -> None:
    """Like `show_figure`, for a page that keeps the result of `pack` between reruns."""
    _component(key=key, data=data)
