"""The checker's words, from the TOML file of the learner's language."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "zh")
LANGUAGE = ContextVar("language", default=LANGUAGES[0])


@cache
def templates(language: str) -> dict[str, str]:
    return tomllib.loads((files("regcore.exercises") / f"{language}.toml").read_text("utf-8"))


def say(key: str, /, **fields: object) -> str:
    return templates(LANGUAGE.get())[key].format_map(fields)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = LANGUAGE.set(language)
    try:
        yield
    finally:
        LANGUAGE.reset(token)
