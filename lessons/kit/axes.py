"""Axes. Their ranges are fixed for a whole stage, so they hold still during a drag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lessons.kit.frames import Value, as_table
from lessons.kit.text import Text
from lessons.kit.words import format_number
from regcore.arrays import Array

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    low: float  # the left or bottom end; it may exceed `high`
    high: float
    label: str = ""
    log: bool = False
    ticks: Mapping[float, str] | None = None  # round numbers by default
    ends: tuple[str, str] | None = None  # what the two ends of an x axis mean
    named: bool = False  # the ticks are names, so none may be left out

    @classmethod
    def around(cls, *values: Value, label: str = "", log: bool = False) -> "Axis":
        """Wide enough for these values in every frame. Pass 0 as well to include zero."""
        flat = np.concatenate([as_table(value).values.ravel() for value in values]).astype(float)
        flat = np.log10(flat[flat > 0]) if log else flat
        flat = flat[np.isfinite(flat)]
        low, high = (flat.min(), flat.max()) if len(flat) else (0.0, 0.0)
        margin = 0.06 * (high - low) if high - low > 1e-9 * abs(high) else abs(high) / 2 or 1.0
        low, high = (low if low == 0 < high and not log else low - margin), high + margin
        return cls(10**low, 10**high, label, log) if log else cls(low, high, label)

    @classmethod
    def of_names(cls, names: Sequence[str], label: str = "") -> "Axis":
        """Categories at 0, 1, 2 and so on."""
        return cls(-0.6, len(names) - 0.4, label, ticks=dict(enumerate(names)), named=True)

    def flipped(self) -> "Axis":
        return replace(self, low=self.high, high=self.low)

    def labelled_ticks(self) -> Mapping[float, str]:
        if self.ticks is not None:
            return self.ticks
        low, high = sorted((self.low, self.high))
        return _log_ticks(low, high) if self.log and high > 8 * low else _round_ticks(low, high)


def _round_ticks(low: float, high: float) -> dict[float, str]:
    unit = 10 ** np.floor(np.log10((high - low) / 6))
    step = next(m * unit for m in (1, 2, 5, 10) if (high - low) / (m * unit) <= 6.5)
    ticks = step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
    return {float(tick): format_number(tick, ".7g") for tick in ticks}


def _log_ticks(low: float, high: float) -> dict[float, str]:
    multiples = (1,) if high > 200 * low else (1, 3) if high > 30 * low else (1, 2, 5)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    plain = len(multiples) > 1 or (low > 1.01e-5 and high < 1e5)
    return {
        m * 10.0**k: format_number(m * 10.0**k)
        if plain or k == 0
        else "10" + str(k).translate(SUPERSCRIPTS)
        for k in powers
        for m in multiples
        if low * 0.999 <= m * 10.0**k <= high * 1.001
    }


def on_log_axis(lams: Array) -> Array:
    """Where to draw each λ. A log axis has no zero, so λ = 0 stands at its left end."""
    return np.where(lams > 0, lams, lams[lams > 0].min() / 1.1)


def lam_axis(lams: Array, t: Text, ends: tuple[str, str] | None = None) -> Axis:
    """λ grows to the right on a log axis whose ends say what they mean."""
    at = on_log_axis(lams)
    return Axis(
        at.min(), at.max(), "λ", log=True, ends=ends or (t("least_squares"), t("mean_only"))
    )
