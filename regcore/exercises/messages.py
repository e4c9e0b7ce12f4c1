"""The checker's words, in the language of the learner whose file is being checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from regcore.messages import Message

LANGUAGE = ContextVar("language", default="en")


def say(key: str, /, **fields: object) -> str:
    return Message("regcore.exercises", key, fields).text(LANGUAGE.get())


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = LANGUAGE.set(language)
    try:
        yield
    finally:
        LANGUAGE.reset(token)
