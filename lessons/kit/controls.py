"""Controls that need a new solve. Each sets the field of the lesson's settings that it names.

Give them few values, so that a class shares its cache. In the URL a value is a token.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from lessons.kit.text import Text
from lessons.kit.words import format_number


@dataclass(frozen=True)
class Committed:
    """The value that the learner committed to, if any, and how many looks they have had."""

    value: float | None = None
    looks: int = 0


def token(value: Any) -> str:
    if isinstance(value, Committed):
        return f"{'' if value.value is None else token(value.value)}_{value.looks}"
    return value if isinstance(value, str) else f"{float(value):.6g}"


@dataclass(frozen=True)
class Control(ABC):
    name: str
    _: KW_ONLY
    folded: bool = False  # under "More"
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # else hidden, at its default

    @abstractmethod
    def parse(self, text: str, default: Any) -> Any:
        """The value that a token stands for, or the default if it makes no sense."""

    def describe(self, t: Text) -> dict[str, Any]:
        """What the browser needs to draw it."""
        label = t(f"controls.{self.name}")
        return {
            "kind": type(self).__name__,
            "name": self.name,
            "label": label,
            "folded": self.folded,
        }


@dataclass(frozen=True)
class Listed(Control):
    @abstractmethod
    def values(self) -> Sequence[Any]: ...

    def parse(self, text: str, default: Any) -> Any:
        return {token(value): value for value in self.values()}.get(text, default)


@dataclass(frozen=True)
class Choice(Listed):
    """An option that is text is labelled by [options.<name>], or else by the shared vocabulary."""

    options: Sequence[str | float]

    def values(self) -> Sequence[Any]:
        return self.options

    def describe(self, t: Text) -> dict[str, Any]:
        def label(option: str | float) -> str:
            key = f"options.{self.name}.{token(option)}"
            return (
                t(key)
                if key in t
                else t(option)
                if isinstance(option, str)
                else format_number(option)
            )

        return super().describe(t) | {"options": [(token(o), label(o)) for o in self.options]}


@dataclass(frozen=True)
class Toggle(Listed):
    def values(self) -> Sequence[Any]:
        return (False, True)


@dataclass(frozen=True)
class Redraw(Listed):
    """A button that moves on to the next seed."""

    count: int = 20

    def values(self) -> Sequence[Any]:
        return range(self.count)

    def describe(self, t: Text) -> dict[str, Any]:
        return super().describe(t) | {"count": self.count}


@dataclass(frozen=True)
class Commit(Control):
    """A button that fixes a slider's value as a `Committed`, and counts one more look.

    Changing another control withdraws the value and keeps the count. A redraw clears both.
    Committing again to the value that is shown is not another look.
    """

    slider: str

    def parse(self, text: str, default: Any) -> Any:
        match = re.fullmatch(
            r"([0-9]{1,9}(?:\.[0-9]{1,12})?(?:e[-+]?[0-9]{1,2})?)?_([0-9]{1,3})", text
        )
        if not match or not int(match[2]):
            return default
        return Committed(float(match[1]) if match[1] else None, int(match[2]))

    def describe(self, t: Text) -> dict[str, Any]:
        return super().describe(t) | {"slider": self.slider}
