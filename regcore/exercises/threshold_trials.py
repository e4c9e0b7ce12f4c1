"""Trials of the soft threshold."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import regcore as rc
from regcore.arrays import Array
from regcore.exercises.calls import Fault, Function, as_numbers, call


def trials() -> Iterator[tuple[str, Callable[[Function], None]]]:
    for number in (3.0, -3.0, 0.25, -0.5, 0.0):
        yield f"c = {number}, lam = 0.5", partial(_judge, number, 0.5)
    for lam in (1.25, 0.0):
        yield f"an array c, lam = {lam}", partial(_judge, np.linspace(-3, 3, 13), lam)


def _judge(c: Array | float, lam: float, function: Function) -> None:
    found = as_numbers(call(function, c=c, lam=lam), "The result", np.shape(c))
    wanted = rc.soft_threshold(c, lam)
    if not np.isfinite(found).all():
        raise Fault("The result is NaN or infinite. Does it divide by zero where c = 0?")
    if np.allclose(found, wanted, rtol=0, atol=1e-9):
        return
    for wrong, message in (
        (np.where(np.abs(c) > lam, c, 0), "a hard threshold. What survives must shrink by lam."),
        (np.abs(wanted), "a lost sign. The result has the sign of c."),
        (np.maximum(c - lam, 0), "one side only. Negative c moves up towards zero."),
        (np.sign(c) * (np.abs(c) - lam), "crossing zero. The result is 0 when |c| <= lam."),
    ):
        if np.allclose(found, wrong):
            raise Fault(f"Likely mistake: {message}")
    worst = np.abs(found - wanted).argmax()
    at, right, given = (np.ravel(values)[worst] for values in (c, wanted, found))
    raise Fault(f"At c = {at:g} the result should be {right:.10g}, but is {given:.10g}.")
