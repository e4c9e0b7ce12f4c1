"""Time regcore beside its fastest peer, at equal accuracy: python -m benchmarks.solvers [WORD ...]

One BLAS thread, CPU time, the least of several interleaved rounds. regcore runs through its public
calls at its defaults. Each peer gets its loosest tolerance whose worst relative duality gap is at
most 1e-9; on long jobs it also runs at its own default tolerance, however inexact that is.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from benchmarks.contests import TOL, Contest, contest
from benchmarks.peers import DEFAULT_TOLERANCE
from benchmarks.problems import diabetes, one_hot, simulated
from benchmarks.timing import fastest_ms
from regcore.arrays import Array

HOPELESS = 30  # a peer this many times slower than regcore, and still inaccurate, is dropped
STRIDE = 4
LONG = 100  # ms; from here on, a job with no other target must be no slower than any peer


class Job(NamedTuple):
    penalty: str
    task: str
    data: str
    target: float | None


def _jobs(penalty: str, task: str, target: float | None, shapes: str) -> list[Job]:
    return [Job(penalty, task, shape, target) for shape in shapes.split()]


TEACHING = "442x10 300x30 442x64 1000x100"
LARGE = "5000x500 200x5000 2000x2000"
JOBS = [
    *_jobs("lasso", "path", 3, TEACHING),
    *_jobs("lasso", "weighted", 3, "442x64 1000x100"),
    *_jobs("lasso", "k-folds", 5, TEACHING),
    *_jobs("lasso", "time-folds", 5, "1000x100"),
    *_jobs("lasso", "stability", 5, "300x30"),
    *_jobs("ridge", "leave-one-out", 2, "1000x100"),
    *(
        job
        for name in ("ridge", "elastic-net", "group", "logistic", "fused")
        for job in _jobs(name, "path", 2, TEACHING)
    ),
    *_jobs("lasso", "path", None, f"{LARGE} 100000x50 one-hot"),
    *_jobs("elastic-net", "path", None, f"{LARGE} one-hot"),
    *_jobs("lasso", "k-folds", None, "5000x500 100000x50"),
    *_jobs("lasso", "fit", None, "1000x100"),
]


def data(shape: str, seed: int) -> tuple[Array, Array]:
    """The two shapes with 442 rows are the diabetes data, the larger with its interactions."""
    if shape == "one-hot":
        return one_hot(5000, 480, seed)
    n, p = map(int, shape.split("x"))
    return diabetes(p > 10) if n == 442 else simulated(n, p, 0.9 if p == 100 else 0.5, seed)


def loosest(
    run: Callable[[float], Any], tolerances: tuple[float, ...], match: Contest, patience: float
) -> float | None:
    """Walks in long strides to one that is accurate, and then back."""
    found = None
    for stride in range(0, len(tolerances), STRIDE):
        start = time.process_time()
        answer = run(tolerances[stride])
        seconds = time.process_time() - start
        if match.error(answer) <= TOL:
            found = stride
            break
        if seconds > patience:
            break
    if found is None:
        return None
    while found and match.error(run(tolerances[found - 1])) <= TOL:
        found -= 1
    return tolerances[found]


def measure(job: Job, rounds: int, seed: int) -> list[str]:
    """One row of the table."""
    match = contest(job.penalty, job.task, *data(job.data, seed))
    calls: dict[str, Callable[[], object]] = {"regcore": match.ours}
    first = fastest_ms(calls, 1)["regcore"]
    patience, usual = max(0.3, min(HOPELESS * first, max(1000, 3 * first)) / 1000), {}
    with warnings.catch_warnings(action="ignore"):
        for name, (run, tolerances) in sorted(match.peers.items(), key=lambda p: len(p[1][1])):
            if first >= LONG and len(tolerances) > 1:
                usual[name] = partial(run, DEFAULT_TOLERANCE[name.split()[0].strip(",")])
            if (tol := loosest(run, tolerances, match, patience)) is not None:
                calls[name] = partial(run, tol)
                # A peer that is slower than this while still inaccurate cannot be the fastest.
                patience = min(patience, 2 * fastest_ms({name: calls[name]}, 1)[name] / 1000)
        times = fastest_ms(calls, rounds if first < LONG else 1)
        at_default = min(fastest_ms(usual, 1).values(), default=None)
    if match.our_error(match.ours()) > TOL:
        raise SystemExit(f"regcore's answer is not accurate for {job}")
    ours = times.pop("regcore")
    row = [f"{job.penalty} {job.task}", job.data.replace("x", "×"), f"{ours:.2f}"]
    loose = "" if at_default is None else f"{at_default / ours:.2f}"
    if not times:
        return [*row, "none was accurate in time", "", "", loose]
    best = min(times, key=times.__getitem__)
    ratio, target = times[best] / ours, job.target or (1 if ours >= LONG else None)
    verdict = f"{target:g}" + ", **missed**" * (ratio < target) if target else ""
    return [*row, best, f"{ratio:.2f}", verdict, loose]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="keep jobs with all these words, e.g. lasso path")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="of the simulated data")
    arguments = parser.parse_args()
    jobs = [job for job in JOBS if set(arguments.words) <= set(job)]
    if not jobs or arguments.rounds < 1:
        parser.error("no job has all those words" if not jobs else "--rounds must be at least 1")
    print(
        "| Job | Rows × columns | regcore, ms | Fastest peer | Peer ÷ regcore | Target "
        "| At peers' defaults |"
    )
    print("|---|---|--:|---|--:|---|--:|")
    with threadpool_limits(1):
        for job in jobs:
            print(f"| {' | '.join(measure(job, arguments.rounds, arguments.seed))} |", flush=True)


if __name__ == "__main__":
    main()
