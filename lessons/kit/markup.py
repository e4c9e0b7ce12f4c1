"""HTML, built in Python. A plain string is always text; only `Html` is markup."""

import html
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, TypeAlias

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.lexers.special import TextLexer

LEXERS = {"python": PythonLexer(), "text": TextLexer()}  # looking one up is not thread-safe
EXPLANATION = re.compile(r'(?s)<a href="=\w+">(.*?)</a>')  # see glossary.py
VOID = ("input", "br", "img", "meta", "link")


class Html(str):
    __slots__ = ()


Content: TypeAlias = "str | int | bool | Iterable[Content] | None"


def joined(*parts: Content) -> Html:
    """None and False stand for nothing, so that `condition and part` works."""

    def written(part: Content) -> str:
        if part is None or part is False:
            return ""
        if isinstance(part, str | int):
            return part if isinstance(part, Html) else html.escape(str(part), quote=False)
        return joined(*part)

    return Html("".join(map(written, parts)))


def tag(name: str, /, *children: Content, **attributes: str | float | bool | None) -> Html:
    """`class_` is class, and `data_x` is data-x. True gives a bare attribute, and False none."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}"
        + ("" if value is True else f'="{html.escape(str(value))}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in VOID else f"{joined(children)}</{name}>"))


def data(payload: bytes) -> Html:
    """JSON for the element that holds it."""
    return tag("script", Html(payload.decode().replace("<", "\\u003c")), type="application/json")


@lru_cache(maxsize=4096)
def markdown(text: str) -> Html:
    """For the course's own text, never a reader's. The browser draws each $formula$."""
    return Html(EXPLANATION.sub(r"<dfn>\1</dfn>", _parser().render(text)))


@lru_cache(maxsize=4096)
def inline(text: str) -> Html:
    return Html(_parser().renderInline(text))


@lru_cache(maxsize=1024)
def code(source: str, language: str = "python") -> Html:
    colored = highlight(source, LEXERS.get(language, LEXERS["text"]), HtmlFormatter(nowrap=True))
    copy = tag("button", type="button", class_="rl-copy")  # the page names it, in its language
    return tag("div", tag("pre", tag("code", Html(colored)), tabindex=0), copy, class_="rl-code")


def notice(kind: str, *content: Content, **attributes: Any) -> Html:
    """`kind` is "info", "success" or "warning"."""
    return tag("div", content, class_=f"rl-notice rl-{kind}", **attributes)


def folded(summary: Content, *content: Content, **attributes: Any) -> Html:
    return tag("details", tag("summary", summary), content, class_="rl-fold", **attributes)


def column(*content: Content) -> Html:
    """Lines of text short enough to read."""
    return tag("div", content, class_="rl-prose")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin)

    def formula(_: Any, tokens: Any, index: int, *__: Any) -> str:
        tex = tokens[index].content.strip()
        return tag("rl-math", tex=tex, display=tokens[index].type == "math_block")

    def fence(_: Any, tokens: Any, index: int, *__: Any) -> str:
        return code(tokens[index].content, tokens[index].info.strip() or "text")

    for rule, render in (("math_inline", formula), ("math_block", formula), ("fence", fence)):
        parser.add_render_rule(rule, render)
    parser.render("*a*")  # it compiles its rules at first use, which is not thread-safe
    return parser
