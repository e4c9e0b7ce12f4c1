"""Controls that need a new solve. Each sets the field of the lesson's settings that it names.

Give them few values, so that a class shares its cache. In the URL a value is a token.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Any

from lessons.kit.text import Text
from lessons.kit.words import format_number


def token(value: Any) -> str:
    return f"{float(value):.6g}" if isinstance(value, Real) else str(value)


@dataclass(frozen=True)
class Control(ABC):
    name: str
    _: KW_ONLY
    folded: bool = False  # under "More"
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # else hidden, at its default

    @abstractmethod
    def parse(self, text: str, default: Any) -> Any:
        """The value that a token stands for, or the default if it makes no sense."""

    def url_names(self) -> Sequence[str]:
        return (self.name,)

    def describe(self, t: Text) -> dict[str, Any]:
        """What the browser needs to draw it. A kind of a lesson's own adds its `script`."""
        label = t(f"controls.{self.name}")
        return {
            "kind": type(self).__name__,
            "name": self.name,
            "label": label,
            "folded": self.folded,
            "when": {name: [token(v) for v in values] for name, values in self.when.items()},
        }


@dataclass(frozen=True)
class Listed(Control):
    @abstractmethod
    def values(self) -> Sequence[Any]: ...

    def parse(self, text: str, default: Any) -> Any:
        return {token(value): value for value in self.values()}.get(text, default)

    def describe(self, t: Text) -> dict[str, Any]:
        return super().describe(t) | {"tokens": [token(value) for value in self.values()]}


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

        return super().describe(t) | {"labels": [label(option) for option in self.options]}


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
