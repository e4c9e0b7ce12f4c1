"""Pack a stage into the bytes that the browser draws from."""

import base64
import json
from dataclasses import fields
from typing import Any

import numpy as np

from lessons.kit.axes import Axis
from lessons.kit.figure import Numbers, Panel, Row, Stage
from lessons.kit.frames import Slider, Table, as_table
from lessons.kit.marks import Mark
from lessons.kit.text import Text
from lessons.kit.words import Phrase, Pick, num, pick


def pack(stage: Stage, t: Text) -> bytes:
    """The same for every position of the sliders, so that moving one resends nothing."""
    packer = _Packer()
    content = {
        "sliders": [packer.slider(slider, t) for slider in stage.sliders],
        **{name: packer.any(getattr(stage, name)) for name in ("panels", "numbers", "caption")},
        "heights": list(stage.heights),
        "arrays": list(packer.arrays),
        "text": t.shared("stage"),
    }
    return json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()


class _Packer:
    def __init__(self) -> None:
        self.arrays: dict[str, int] = {}  # marks often share an array; it is sent once

    def slider(self, slider: Slider, t: Text) -> dict[str, Any]:
        positions = Table((slider,), np.arange(len(slider.values)))
        shown = pick(positions, slider.labels) if slider.labels else num(slider.value, slider.spec)
        return {
            "name": slider.name,
            "label": t(f"controls.{slider.name}"),
            "values": np.asarray(slider.values, dtype=float).tolist(),
            "default": slider.position(),
            "play": slider.play,
            "shown": self.any(shown),
        }

    def any(self, item: Any) -> Any:
        match item:
            case None | str() | bool():
                return item
            case int() | float() if np.isfinite(item):
                return item
            case Slider():
                return item.name
            case Phrase():
                return {"parts": [self.any(part) for part in item.parts if part != ""]}
            case Pick():
                return {"which": self.table(item.which), "options": self.any(item.options)}
            case Axis():
                ticks = [(float(at), text) for at, text in item.labelled_ticks().items()]
                return vars(item) | {
                    "low": float(item.low),
                    "high": float(item.high),
                    "ticks": ticks,
                }
            case Mark():
                return {"kind": type(item).__name__} | self.record(item, geometry=True)
            case Panel() | Numbers() | Row():
                return self.record(item)
            case list() | tuple():
                return [self.any(each) for each in item]
        return self.table(as_table(item))

    def record(self, item: Any, geometry: bool = False) -> dict[str, Any]:
        packed = {}
        for name in (field.name for field in fields(item)):
            value = getattr(item, name)
            if value is not None:
                is_points = geometry and isinstance(value, list | tuple)
                packed[name] = self.any(np.asarray(value) if is_points else value)
        return packed

    def table(self, table: Table) -> Any:
        values = table.values
        if values.dtype.kind == "U":
            distinct, which = np.unique(values, return_inverse=True)
            return self.any(
                pick(Table(table.sliders, which.reshape(values.shape)), distinct.tolist())
            )
        is_index = (
            values.dtype.kind in "biu" and values.size and 0 <= values.min() <= values.max() < 2**16
        )
        numbers = values.astype("<u2") if is_index else np.clip(values, -1e37, 1e37).astype("<f4")
        encoded = ("u" if is_index else "f") + base64.b64encode(numbers.tobytes()).decode()
        return {
            "by": [slider.name for slider in table.sliders],
            "shape": values.shape,
            "array": self.arrays.setdefault(encoded, len(self.arrays)),
        }
