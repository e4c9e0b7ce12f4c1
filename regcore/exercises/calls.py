"""Call a learner's function, and put what goes wrong into words."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from regcore.arrays import Array
from regcore.exercises.messages import say

FILENAME = "<solution>"  # what the learner's code is compiled as, to find it in a traceback
Function = Callable[..., Any]


class Fault(Exception):
    """A message for the learner."""


def explain(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILENAME]
    where = say("line", line=frames[-1].lineno) if frames else ""
    if isinstance(error, NotImplementedError) and frames:
        return say("unwritten", where=where, name=frames[-1].name)
    if isinstance(error, SystemExit):
        return say("exit", where=where)
    if isinstance(error, Fault):
        return f"{where}{error}"
    return f"{where}{type(error).__name__}: {' '.join(str(error).split())[:200]}"


def call(function: Function, **arguments: Any) -> Any:
    """Arguments go by position, as copies, which must come back unchanged."""
    copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments.values()]
    try:
        inspect.signature(function).bind(*copies)
    except TypeError:
        raise Fault(say("arguments", names=", ".join(arguments))) from None
    result = function(*copies)
    for (name, original), copy in zip(arguments.items(), copies, strict=True):
        if not np.array_equal(original, copy):
            raise Fault(say("modifies", name=name))
    if result is None:
        raise Fault(say("returns_none"))
    return result


def as_numbers(value: Any, name: str, shape: tuple[int, ...]) -> Array:
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise Fault(say("not_numeric", name=name, kind=type(value).__name__)) from None
    if numbers.shape != shape:
        key = "wrong_shape" if shape else "not_one_number"
        raise Fault(say(key, name=name, shape=shape, found=numbers.shape))
    return numbers
