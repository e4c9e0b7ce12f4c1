"""What a lesson's folder declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from lessons.kit.controls import Control, token
from lessons.kit.figure import Stage
from lessons.kit.text import Text

Settings = TypeVar("Settings", bound=Any)
Query = Mapping[str, str]


def slug_of(folder: str) -> str:
    return folder.replace("_", "-")


@dataclass(frozen=True, eq=False, kw_only=True)
class Lab(Generic[Settings]):
    """A stage with its controls and scenes."""

    folder: str
    defaults: Settings  # a frozen dataclass with one field per control
    controls: Sequence[Control] = ()
    scenes: Mapping[str, Mapping[str, Any]]  # values of controls and sliders; also "min", "max"
    stage: Callable[[Settings, Text], Stage]
    prediction: str | None = None  # the scene that the text's [predict] asks about
    snippet: Callable[[Settings, Mapping[str, float]], str] = lambda *_: ""  # given sliders' values

    def __post_init__(self) -> None:
        for i, control in enumerate(self.controls):
            if later := control.when.keys() - {before.name for before in self.controls[:i]}:
                raise ValueError(f"{control.name} must come after {', '.join(sorted(later))}")

    def settings(self, query: Query) -> Settings:
        settings = self.defaults
        for control in self.controls:
            if control.name in query and self.applies(control, settings):
                value = control.parse(query[control.name], getattr(settings, control.name))
                settings = replace(settings, **{control.name: value})
        return settings

    def applies(self, control: Control, settings: Settings) -> bool:
        return all(getattr(settings, name) in values for name, values in control.when.items())

    def scene_query(self, scene: str) -> dict[str, str]:
        return {name: token(value) for name, value in self.scenes[scene].items()}

    def scene_link(self, scene: str, **more: str) -> str:
        """Relative, so that it also works under a path prefix."""
        return f"{slug_of(self.folder)}?{urlencode(self.scene_query(scene) | more)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson(Lab[Settings]):
    sources: Sequence[Callable[..., Any]]  # the parts of regcore to show
    questions: Sequence[Callable[..., Any]]  # see lessons.recall.tasks
    facts: Callable[[], Mapping[str, Any]] = dict  # computed values for placeholders in the prose
