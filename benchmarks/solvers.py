"""Time regcore beside its fastest peer, at equal accuracy: python -m benchmarks.solvers [WORD ...]

One BLAS thread, CPU time, the least of several interleaved rounds. Each peer gets its loosest
tolerance whose worst relative duality gap is at most 1e-6. regcore runs through its public
calls with tol=1e-6, input checks and certificates included.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from benchmarks.contests import TOL, Contest, contest
from benchmarks.problems import diabetes, simulated
from benchmarks.timing import fastest_ms
from regcore.arrays import Array

HOPELESS = 30  # a peer this many times slower than regcore, and still inaccurate, is dropped


class Job(NamedTuple):
    penalty: str
    task: str
    data: str
    target: float | None


def _jobs(penalty: str, task: str, target: float | None, shapes: str) -> list[Job]:
    return [Job(penalty, task, shape, target) for shape in shapes.split()]


TEACHING = "442x10 300x30 442x64 1000x100"
JOBS = [
    *_jobs("lasso", "path", 3, TEACHING),
    *_jobs("ridge", "path", 3, TEACHING),
    *_jobs("lasso", "path", 2, "60x3 200x5000"),
    *_jobs("ridge", "path", 2, "60x3"),
    *_jobs("lasso", "k-folds", 5, f"{TEACHING} 100000x50"),
    *_jobs("lasso", "time-folds", 5, f"{TEACHING} 100000x50"),
    *_jobs("lasso", "stability", 5, "442x10 300x30"),
    *_jobs("lasso", "k-folds", 2, "5000x500"),
    *_jobs("ridge", "leave-one-out", 2, "442x10 1000x100"),
    *(
        job
        for name in ("elastic-net", "group", "logistic", "fused")
        for job in _jobs(name, "path", 2, TEACHING)
    ),
    *_jobs("lasso", "path", 1.2, "5000x500"),
    *_jobs("lasso", "path", 1, "100000x50"),
    *_jobs("elastic-net", "path", None, "5000x500 200x5000"),
    *(
        job
        for name in ("lasso", "elastic-net", "ridge")
        for job in _jobs(name, "fit", None, "442x10 1000x100")
    ),
]


def data(shape: str, seed: int) -> tuple[Array, Array]:
    """The two shapes with 442 rows are the diabetes data, the larger with its interactions."""
    n, p = map(int, shape.split("x"))
    return diabetes(p > 10) if n == 442 else simulated(n, p, 0.9 if p == 100 else 0.5, seed)


def loosest(
    run: Callable[[float], Any], tolerances: tuple[float, ...], match: Contest, patience: float
) -> float | None:
    for tol in tolerances:
        start = time.process_time()
        answer = run(tol)
        seconds = time.process_time() - start
        if match.error(answer) <= TOL:
            return tol
        if seconds > patience:
            break
    return None


def measure(job: Job, rounds: int, seed: int) -> list[str]:
    """One row of the table."""
    match = contest(job.penalty, job.task, *data(job.data, seed))
    calls: dict[str, Callable[[], object]] = {"regcore": match.ours}
    patience = max(0.3, min(3, HOPELESS * fastest_ms(calls, 1)["regcore"] / 1000))
    with warnings.catch_warnings(action="ignore"):
        for name, (run, tolerances) in sorted(
            match.peers.items(), key=lambda peer: len(peer[1][1])
        ):
            if (tol := loosest(run, tolerances, match, patience)) is not None:
                calls[name] = partial(run, tol)
                # A peer that is slower than this while still inaccurate cannot be the fastest.
                patience = min(patience, 2 * fastest_ms({name: calls[name]}, 1)[name] / 1000)
        times = fastest_ms(calls, rounds)
    if match.our_error(match.ours()) > TOL:
        raise SystemExit(f"regcore's answer is not accurate for {job}")
    row = [
        f"{job.penalty} {job.task}",
        job.data.replace("x", "×"),
        f"{(ours := times.pop('regcore')):.2f}",
    ]
    if not times:
        return [*row, "none was accurate in time", "", "", ""]
    best = min(times, key=times.__getitem__)
    ratio = times[best] / ours
    verdict = (
        ""
        if job.target is None
        else f"{job.target:g}" + (", **missed**" if ratio < job.target else "")
    )
    return [*row, best, f"{times[best]:.2f}", f"{ratio:.2f}", verdict]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="keep jobs with all these words, e.g. lasso path")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0, help="of the simulated data")
    arguments = parser.parse_args()
    jobs = [job for job in JOBS if set(arguments.words) <= set(job)]
    if not jobs or arguments.rounds < 1:
        parser.error("no job has all those words" if not jobs else "--rounds must be at least 1")
    print(
        "| Job | Rows × columns | regcore, ms | Fastest peer | Peer, ms | Peer ÷ regcore | Target |"
    )
    print("|---|---|--:|---|--:|--:|---|")
    with threadpool_limits(1):
        for job in jobs:
            print(f"| {' | '.join(measure(job, arguments.rounds, arguments.seed))} |", flush=True)


if __name__ == "__main__":
    main()
