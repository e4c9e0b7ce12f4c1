"""Text that changes with the sliders. All numbers are formatted here, never in the browser."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lessons.kit.frames import Frame, Table, Value, as_table


@dataclass(frozen=True)
class Phrase:
    parts: Sequence["Words"]


@dataclass(frozen=True)
class Pick:
    which: Table
    options: Sequence["Words"]


Words = str | Table | Phrase | Pick


def format_number(value: float, spec: str = ".4g") -> str:
    """Only an exact zero prints as a bare 0, so that sparsity can be read off the screen."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0%" if spec.endswith("%") else "0"
    text = format(float(value), spec)
    if "e" in text:
        digits, exponent = text.split("e")
        plain = spec.endswith("g") and -6 < int(exponent) < 6
        text = (
            np.format_float_positional(float(text), trim="-")
            if plain
            else f"{digits}e{int(exponent)}"
        )
    return text.lstrip("-") if not text.strip("-0.%") else text.replace("-", "−")


def num(value: Value, spec: str = ".4g") -> Words:
    """A number, or a table of numbers, as words."""
    table = as_table(value)
    distinct, which = np.unique(table.values, return_inverse=True)
    texts = [format_number(number, spec) for number in distinct.tolist()]
    return pick(Table(table.sliders, which.reshape(table.values.shape)), texts)


def pick(which: Value, options: Sequence[Words]) -> Words:
    """In each frame, `options[which]`. False picks the first and True the second."""
    table = as_table(which)
    if table.values.ndim != len(table.sliders):
        raise ValueError(f"words need one value per frame, not the shape {table.values.shape}")
    return Pick(table, options) if table.sliders else options[int(table.values)]


def read(words: Words, frame: Frame) -> str:
    """What the reader sees in one frame."""
    if isinstance(words, Phrase):
        return "".join(read(part, frame) for part in words.parts)
    if isinstance(words, Pick):
        return read(words.options[int(words.which.at(frame))], frame)
    return str(words.at(frame)) if isinstance(words, Table) else words
