"""Answers about a stage: its frames for some settings, and the code that reproduces them."""

import inspect
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from lessons import catalog
from lessons.kit import Lab, Slider, Text
from lessons.kit.markup import code
from lessons.kit.payload import pack
from lessons.kit.text import Language


class Screen(Struct):
    lab: str  # its folder
    language: Language = "en"
    query: dict[str, str] = {}

    def __post_init__(self) -> None:
        if self.lab not in catalog.LABS:
            raise ValueError("there is no such lab")


def frames(request: Screen) -> bytes:
    lab = catalog.lab(request.lab)
    return _built(lab, lab.settings(request.query), request.language)[1]


def snippet(request: Screen) -> str:
    lab, query = catalog.lab(request.lab), request.query
    settings = lab.settings(query)
    sliders = _built(lab, settings, request.language)[0]
    values = {s.name: float(s.values[s.position(query.get(s.name))]) for s in sliders}
    return code(inspect.cleandoc(lab.snippet(settings, values)))


@lru_cache(maxsize=100)
def _built(lab: Lab[Any], settings: Any, language: str) -> tuple[Sequence[Slider], bytes]:
    t = Text(lab.folder, language)
    stage = lab.stage(settings, t)
    return stage.sliders, pack(stage, t)
