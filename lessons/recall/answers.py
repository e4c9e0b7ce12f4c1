"""Read a typed number. Nothing typed is ever evaluated."""

import math
import re
import unicodedata

LOOKALIKES = str.maketrans({"−": "-", "–": "-", "—": "-", "⁄": "/", "÷": "/", "。": "."})
DECIMAL = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?")
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?")


class Unreadable(ValueError):
    """Its argument is the key of the message to show."""


def read_number(typed: str, percent: bool = False) -> float:
    """0.25, .25, 1/4, 2.5e-1, 0,25 and 25% are all a quarter. In `percent`, 25% is 25."""
    # Normalising would turn 10² into 102, and 1½ into 11/2.
    if len(typed) > 60 or any(unicodedata.category(sign) == "No" for sign in typed):
        raise Unreadable("unreadable")
    text = unicodedata.normalize("NFKC", typed).translate(LOOKALIKES).lower().strip()
    top, slash, bottom = text.removesuffix("%").partition("/")
    divisor = (_decimal(bottom) if slash else 1) * (
        100 if text.endswith("%") and not percent else 1
    )
    value = _decimal(top) / divisor if divisor else math.nan
    if not math.isfinite(value):
        raise Unreadable("unreadable")
    return value


def _decimal(part: str) -> float:
    text = re.sub(r"^([-+]) +", r"\1", part.strip())
    if GROUPED.fullmatch(text):
        if text.count(",") == 1 and "." not in text:
            raise Unreadable("ambiguous")  # 1,250 is 1250 or 1.25
        return float(text.replace(",", ""))
    if not DECIMAL.fullmatch(text):
        raise Unreadable("unreadable")
    return float(text.replace(",", "."))
