"""Everything that the browser asks of Python: a pure function from a request to a reply.

A request is a JSON object, whose `kind` names the function that answers it. Nothing here knows
of Streamlit, or keeps anything about a reader.
"""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any, get_type_hints

import msgspec

# Each takes a msgspec.Struct named `request`, and returns JSON as bytes or as plain values.
KINDS = {
    "stage": "lessons.labs:frames",
    "frame": "lessons.labs:frame",
    "snippet": "lessons.labs:snippet",
    "card": "lessons.recall.study:card",
    "merge": "lessons.recall.merging:merge",
    "review": "lessons.quiz.review:review",
    "exam": "lessons.quiz.exam:exam",
    "overview": "lessons.quiz.overview:overview",
    "anki": "lessons.quiz.anki:anki",
    "share": "lessons.kit.sharing:share",
    "convert": "lessons.conventions.converter:convert",
}


class BadRequest(ValueError):
    pass


def ask(request: str | bytes) -> bytes:
    try:
        fields = msgspec.json.decode(request)
        answer, shape = _answerer(fields.pop("kind"))
    except (msgspec.DecodeError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadRequest(f"a request is a JSON object of the kind {', '.join(KINDS)}") from None
    try:
        asked: Any = msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise BadRequest(str(error)) from None
    reply = answer(asked)
    return reply if isinstance(reply, bytes) else msgspec.json.encode(reply, enc_hook=str)  # Html


@cache
def _answerer(kind: str) -> tuple[Callable[[Any], Any], type]:
    answer = resolve_name(KINDS[kind])
    return answer, get_type_hints(answer, include_extras=True)["request"]
