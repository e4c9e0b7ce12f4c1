"""Call a learner's function, and put what goes wrong into words."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from regcore.arrays import Array

FILENAME = "<solution>"  # what the learner's code is compiled as, to find it in a traceback
Function = Callable[..., Any]


class Fault(Exception):
    """A message for the learner."""


def explain(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILENAME]
    where = f"Line {frames[-1].lineno}: " if frames else ""
    if isinstance(error, NotImplementedError) and frames:
        return f"{where}{frames[-1].name} is not written yet."
    if isinstance(error, SystemExit):
        return f"{where}the code calls exit(). Return the answer instead."
    if isinstance(error, Fault):
        return f"{where}{error}"
    return f"{where}{type(error).__name__}: {' '.join(str(error).split())[:200]}"


def call(function: Function, **arguments: Any) -> Any:
    """Arguments go by position, as copies, which must come back unchanged."""
    copies = [a.copy() if isinstance(a, np.ndarray) else a for a in arguments.values()]
    try:
        inspect.signature(function).bind(*copies)
    except TypeError:
        raise Fault(f"The function must take the arguments ({', '.join(arguments)}).") from None
    result = function(*copies)
    for (name, original), copy in zip(arguments.items(), copies, strict=True):
        if not np.array_equal(original, copy):
            raise Fault(f"It modifies its input {name}. Work on a copy: -= changes the original.")
    if result is None:
        raise Fault("It returns None: the function is not written yet, or lacks a return.")
    return result


def as_numbers(value: Any, name: str, shape: tuple[int, ...]) -> Array:
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise Fault(f"{name} must be numeric, but is a {type(value).__name__}.") from None
    if numbers.shape != shape:
        wanted = f"have the shape {shape}" if shape else "be one number"
        raise Fault(f"{name} must {wanted}, but has the shape {numbers.shape}.")
    return numbers
