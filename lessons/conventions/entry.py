"""What the converter was given, read from the URL."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import regcore as rc

# By token in the URL.
LIBRARIES = {{"course": "regcore", "sse": "SSE"}.get(name, name): name for name in rc.CONVENTIONS}
SMALLEST, LARGEST = 1e-12, 1e12
NUMBERS = {  # the least, the most and the default
    "value": (0.0, LARGEST, 0.1),
    "mix": (0.0, 1.0, 0.0),
    "n": (1.0, LARGEST, 80.0),
    "y_sd": (SMALLEST, LARGEST, 2.0),
}


@dataclass(frozen=True)
class Entry:
    source: str
    target: str
    value: float
    mix: float
    n: int
    y_sd: float
    amended: tuple[str, ...]  # the numbers that could not be used as they were given

    def tokens(self) -> dict[str, str]:
        """What each field shows: exactly what is used."""
        token = {name: key for key, name in LIBRARIES.items()}
        numbers = {key: repr(getattr(self, key)).removesuffix(".0") for key in NUMBERS}
        return {"from": token[self.source], "to": token[self.target], **numbers}


def read_entry(query: Mapping[str, str]) -> Entry:
    """What is left unsaid follows the libraries chosen, so that choosing one gives a call."""
    source = LIBRARIES.get(query.get("from", ""), "course")
    fixed = rc.CONVENTIONS[source].only_ratio
    target = LIBRARIES.get(query.get("to", ""), "course" if fixed else "sklearn.Ridge")
    used = {key: default for key, (_, _, default) in NUMBERS.items()}
    used["mix"] = (rc.CONVENTIONS[target].only_ratio or 0.0) if fixed is None else fixed
    amended = []
    for key, (low, high, _) in NUMBERS.items():
        if not query.get(key) or (key == "mix" and fixed is not None):
            continue
        given = _number(query[key])
        if low <= given <= high:
            used[key] = math.floor(given + 0.5) if key == "n" else abs(given)  # −0 is 0
        if used[key] != given:
            amended.append(key)
    return Entry(
        source, target, used["value"], used["mix"], int(used["n"]), used["y_sd"], tuple(amended)
    )


def _number(token: str) -> float:
    try:
        return float(token)
    except ValueError:
        return math.nan
