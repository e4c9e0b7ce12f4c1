"""Trials of the soft threshold."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.exercises.calls import Fault, Function, as_numbers, call
from regcore.exercises.messages import say


def trials() -> Iterator[tuple[str, Callable[[Function], None]]]:
    for number in (3.0, -3.0, 0.25, -0.5, 0.0):
        yield f"c = {number}, lam = 0.5", partial(_judge, number, 0.5)
    for lam in (1.25, 0.0):
        yield say("array", lam=lam), partial(_judge, np.linspace(-3, 3, 13), lam)


def _judge(c: Array | float, lam: float, function: Function) -> None:
    found = as_numbers(call(function, c=c, lam=lam), say("result"), np.shape(c))
    wanted = rc.soft_threshold(c, lam)
    if not np.isfinite(found).all():
        raise Fault(say("threshold_not_finite"))
    if np.allclose(found, wanted, rtol=0, atol=1e-9):
        return
    for wrong, message in (
        (np.where(np.abs(c) > lam, c, 0), say("hard")),
        (np.abs(wanted), say("lost_sign")),
        (np.maximum(c - lam, 0), say("one_side")),
        (np.sign(c) * (np.abs(c) - lam), say("crossing")),
    ):
        if np.allclose(found, wrong):
            raise Fault(say("likely", mistake=message))
    worst = np.abs(found - wanted).argmax()
    at, right, given = (np.ravel(values)[worst] for values in (c, wanted, found))
    raise Fault(say("wrong_value", at=at, right=right, given=given))
