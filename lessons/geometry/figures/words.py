"""The numbers and the caption beside the plots."""

from lessons.geometry.experiment import Fits, Settings
from lessons.geometry.figures.marks import Sliders, xy
from lessons.kit import (
    Numbers,
    Row,
    Text,
    Value,
    Words,
    by,
    num,
    pick,
)


def _pair(label: str, values: tuple[Value, Value], color: str | None = None) -> Row:
    return Row(label, [num(value, ".2f") for value in values], color)


def coefficients(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], t: Text
) -> list[Row]:
    """Before the symbols have been met."""
    return [
        _pair(t("least_squares"), b, "least_squares"),
        _pair(t("within.best"), xy(live, fits.beta), settings.penalty),
    ]


def numbers(
    settings: Settings, fits: Fits, live: Sliders, b: tuple[Value, Value], lam: Value, t: Text
) -> list[Numbers]:
    pairs = [
        _pair(t("numbers.b"), b, "least_squares"),
        _pair(t("numbers.fit"), xy(live, fits.beta), settings.penalty),
        _pair(t("numbers.pull"), xy(live, fits.pull)),
    ]
    totals = [
        Row(t("numbers.lam"), [num(lam)]),
        Row(t("numbers.budget"), [num(by(live, fits.budget), ".2f")]),
        Row(t("numbers.loss"), [num(by(live, fits.loss), ".2f")]),
        Row(t("numbers.r"), [num(settings.correlation)]),
    ]
    return [Numbers(pairs, ["", "β₁", "β₂"]), Numbers(totals)]


def contact(settings: Settings, fits: Fits, live: Sliders, t: Text) -> Words:
    """Where the ring touches the ball."""
    zeros = (fits.beta == 0).sum(axis=-1)
    shape = "corner" if settings.a else "round"
    cases = {
        "origin": ~fits.b.any(axis=-1),
        "free": ~fits.pull.any(axis=-1),
        "both": zeros == 2,
        f"{shape}.zero": zeros == 1,
        f"{shape}.none": zeros == 0,
    }
    zero = pick(by(live, fits.beta[..., 1] == 0), ["β₁", "β₂"])
    return t.first_true(live, "caption", cases, zero=zero)


def caption(settings: Settings, fits: Fits, live: Sliders, lam: Value, t: Text) -> Words:
    touch = contact(settings, fits, live, t)
    if settings.view == "point":
        return t.live("caption.corner.map" if settings.a else "caption.round.map", contact=touch)
    return t.live("caption.same", lam=num(lam), budget=by(live, fits.budget), contact=touch)
