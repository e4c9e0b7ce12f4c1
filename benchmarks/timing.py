"""Time rivals fairly on a busy machine."""

import time
from collections.abc import Callable, Mapping

SAMPLE_SECONDS = 0.02  # short calls are repeated for this long, to outlast the clock's tick


def fastest_ms(calls: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The least CPU time of each call. They take turns, so a slow spell hits all alike."""
    times = [{name: _seconds(call) for name, call in calls.items()} for _ in range(rounds)]
    return {name: 1000 * min(each[name] for each in times) for name in calls}


def _seconds(call: Callable[[], object]) -> float:
    start, count = time.process_time(), 0
    while (spent := time.process_time() - start) < SAMPLE_SECONDS:
        call()
        count += 1
    return spent / count
