"""Answers about a stage: its frames for some settings, and the code that reproduces them."""

import inspect
from typing import Annotated

from msgspec import Meta, Struct

from lessons import catalog
from lessons.ask import BadRequest
from lessons.kit import Text
from lessons.kit.markup import code
from lessons.kit.payload import pack
from regcore.messages import Language


class Screen(Struct):
    lab: str  # its folder
    language: Language = "en"
    query: dict[str, str] = {}

    def __post_init__(self) -> None:
        if self.lab not in catalog.LABS:
            raise ValueError("there is no such lab")


class Reproduced(Screen):
    sliders: dict[str, Annotated[float, Meta(ge=-1e9, le=1e9)]] = {}  # their values on screen


def frames(request: Screen) -> bytes:
    lab, t = catalog.lab(request.lab), Text(request.lab, request.language)
    return pack(lab.stage(lab.settings(request.query), t), t)


def frame(request: Screen) -> bytes:
    """Only the frame where the query puts the sliders: enough while a point is being dragged."""
    lab, t = catalog.lab(request.lab), Text(request.lab, request.language)
    if lab.frame is None:
        raise BadRequest("this stage has no points to drag")
    return pack(lab.frame(lab.settings(request.query), t, request.query), t)


def snippet(request: Reproduced) -> str:
    lab = catalog.lab(request.lab)
    try:
        return code(inspect.cleandoc(lab.snippet(lab.settings(request.query), request.sliders)))
    except (LookupError, ValueError, ArithmeticError):
        raise BadRequest("these are not the values of this stage's sliders") from None
