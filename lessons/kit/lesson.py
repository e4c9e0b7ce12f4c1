"""What a lesson's folder declares."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from lessons.kit.controls import Control, token
from lessons.kit.figure import Stage
from lessons.kit.text import Text

Settings = TypeVar("Settings", bound=Any)
Query = Mapping[str, str]


def slug_of(folder: str) -> str:
    return folder.replace("_", "-")


@dataclass(frozen=True)
class Step:
    """One step of a story: how it sets the stage, and the little of it that it shows."""

    settings: Mapping[str, Any]  # as for a scene
    panels: Sequence[int]  # places among the stage's panels
    controls: Sequence[str] = ()  # names of sliders and controls
    numbers: Sequence[str] = ()  # rows, by the key of their label, or by the label itself
    without: Sequence[str] = ()  # marks to leave out, named likewise by their name or label
    caption: bool = False

    @property
    def query(self) -> dict[str, str]:
        return {name: token(value) for name, value in self.settings.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class Lab(Generic[Settings]):
    """A stage with its controls and scenes."""

    folder: str
    defaults: Settings  # a frozen dataclass with one field per control
    controls: Sequence[Control] = ()
    scenes: Mapping[str, Mapping[str, Any]]  # values of controls and sliders; also "min", "max"
    stage: Callable[[Settings, Text], Stage]
    # For a lab with `Points`: the same stage, quickly, with its sliders pinned by a query.
    frame: Callable[[Settings, Text, Query], Stage] | None = None
    prediction: str | None = None  # the scene that the text's [predict] asks about
    snippet: Callable[[Settings, Mapping[str, float]], str] = lambda *_: ""  # given sliders' values
    story: Mapping[str, Step] = field(default_factory=dict)  # its words are the text's [story]
    facts: Callable[[], Mapping[str, Any]] = dict  # computed values for placeholders in the prose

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
        query = self.scene_query(scene) or {"story": "0"}  # a bare link would open the story
        return f"{slug_of(self.folder)}?{urlencode(query | more)}"

    def step(self, query: Query) -> Step | None:
        """`story=3` is the third step. A number past the end is the last."""
        number = query.get("story", "")
        reached = int(number) if re.fullmatch("[0-9]{1,3}", number) else 0
        return [None, *self.story.values()][min(reached, len(self.story))]

    def linked(self, query: Query) -> dict[str, str]:
        """The settings that a link stands for: its own, over those of its step of the story."""
        return (step.query if (step := self.step(query)) else {}) | dict(query)


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson(Lab[Settings]):
    sources: Sequence[Callable[..., Any]]  # the parts of regcore to show
    questions: Sequence[Callable[..., Any]]  # see lessons.recall.tasks; exams depend on the order
    on_the_page: Sequence[Callable[..., Any]] = ()  # by default the first two questions
