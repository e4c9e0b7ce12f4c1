"""Parse as much of a learner's file as can be parsed."""

import ast
import re
from dataclasses import dataclass, field

from regcore.exercises.messages import say

BLOCK_START = re.compile(r"def |class |import |from \S+ import |if __name__|\w+ = ")


@dataclass
class Source:
    statements: list[ast.stmt] = field(default_factory=list)
    errors: list[tuple[str | None, str]] = field(default_factory=list)  # function, message


def parse(text: str) -> Source:
    """Blank out each top-level block that has a syntax error, so that the rest can be checked."""
    lines, source = text.split("\n"), Source()
    while True:
        try:
            source.statements = ast.parse("\n".join(lines)).body
            return source
        except (SyntaxError, ValueError) as error:  # ValueError: null bytes, in Python 3.11
            line = getattr(error, "lineno", None) or 1
            message = say("syntax", line=line, cause=getattr(error, "msg", error))
        starts = [i for i, code in enumerate(lines) if BLOCK_START.match(code)]
        first = max((i for i in starts if i < line), default=0)
        end = min((i for i in starts if i >= line), default=len(lines))
        function = re.match(r"def (\w+)", lines[first])
        source.errors.append((function[1] if function else None, message))
        if not any(lines[first:end]):
            return source
        lines[first:end] = [""] * (end - first)
