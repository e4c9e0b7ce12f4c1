"""Live sliders, and tables that hold a value for each of their positions (each frame)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regcore.arrays import Array

Frame = Mapping[str, int]  # the position of each slider
SENSELESS = 1e20


@dataclass(frozen=True, eq=False)
class Slider:
    """Everything that depends on it is computed in advance, so it follows the finger."""

    name: str  # its key in the URL, and in the text's [controls]
    values: Array  # rising
    default: float
    spec: str = ".3g"
    play: float = 0  # frames a second; above zero it gets play, pause and step buttons
    labels: Sequence[str] | None = None  # shown in place of the values

    @property
    def value(self) -> "Table":
        return by(self, self.values)

    def position(self, token: str | None = None) -> int:
        """The position nearest to a URL's token, or the default's if the token makes no sense."""
        low, high = self.values[0], self.values[-1]
        try:
            wanted = float(token or "")
        except ValueError:
            wanted = {"min": low, "max": high}.get(token or "", np.nan)
        wanted = np.clip(wanted, low, high) if abs(wanted) < SENSELESS else self.default
        return int(np.abs(self.values - wanted).argmin())

    def pinned(self, query: Mapping[str, str] | None) -> "Slider":
        """With only the position that the query gives it; with all of them if there is no query."""
        if query is None:
            return self
        at = self.position(query.get(self.name))
        labels = self.labels and self.labels[at : at + 1]
        return replace(self, values=self.values[at : at + 1], labels=labels)


@dataclass(frozen=True, eq=False)
class Table:
    sliders: tuple[Slider, ...]
    values: NDArray[Any]  # one leading axis per slider

    def at(self, frame: Frame) -> Any:
        return self.values[tuple(frame[slider.name] for slider in self.sliders)]


Value = ArrayLike | Table


def by(sliders: Slider | Sequence[Slider], values: ArrayLike) -> Table:
    """`values[i]` belongs to position i of one slider; `values[i, j]` to positions of two."""
    used, array = (sliders,) if isinstance(sliders, Slider) else tuple(sliders), np.asarray(values)
    expected = tuple(len(slider.values) for slider in used)
    if array.shape[: len(used)] != expected:
        raise ValueError(f"values has the shape {array.shape}, which should start with {expected}")
    return Table(used, array)


def as_table(value: Value) -> Table:
    return value if isinstance(value, Table) else Table((), np.asarray(value))
