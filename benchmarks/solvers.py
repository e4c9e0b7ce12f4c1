"""Time regcore beside its fastest peer, at equal accuracy: python -m benchmarks.solvers [WORD ...]

One BLAS thread, CPU time, the least of several interleaved rounds. Each peer gets its loosest
tolerance whose worst relative duality gap is at most 1e-6. regcore runs through its public
calls at their defaults, input checks and certificates included.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from threadpoolctl import threadpool_limits

import regcore as rc
from benchmarks.peers import PEERS, Peer
from benchmarks.problems import Problem, build, diabetes, simulated
from benchmarks.timing import fastest_ms
from regcore.arrays import Array

TARGET_GAP = 1e-6
HOPELESS = 50  # a peer this many times slower than regcore, and still inaccurate, is dropped

L1_RATIOS = {"lasso": 1.0, "elastic-net": 0.5, "ridge": 0.0}
DATA: dict[str, Callable[[], tuple[Array, Array]]] = {
    "60x3": partial(simulated, 60, 3, 0.5),
    "442x10": diabetes,
    "442x64": partial(diabetes, interactions=True),
    "1000x100": partial(simulated, 1000, 100, 0.9),
    "5000x500": partial(simulated, 5000, 500, 0.5),
    "100000x50": partial(simulated, 100_000, 50, 0.5),
    "200x5000": partial(simulated, 200, 5000, 0.5),
}


class Job(NamedTuple):
    penalty: str
    task: str
    data: str


JOBS = [
    *(Job("lasso", "path", data) for data in DATA),
    *(Job("elastic-net", "path", data) for data in ("60x3", "442x10", "1000x100")),
    *(Job("ridge", "path", data) for data in ("442x10", "1000x100")),
    *(Job("lasso", "k-folds", data) for data in ("442x10", "1000x100")),
    *(Job("lasso", "time-folds", data) for data in ("442x10", "1000x100")),
    *(Job(penalty, "fit", data) for penalty in L1_RATIOS for data in ("442x10", "1000x100")),
]


def run_regcore(problem: Problem) -> list[Array]:
    X, y, lams, penalty = problem.X, problem.y, problem.lams, rc.ElasticNet(problem.l1_ratio)
    if problem.folds is not None:
        cv = rc.cross_validate(X, y, penalty, problem.folds, lams, standardize=True)
        return [path.coefs for path in cv.fold_paths]
    if len(lams) == 1:
        return [rc.fit(X, y, penalty, lams[0]).coef[None]]
    return [rc.path(X, y, penalty, lams).coefs]


def regcore_gap(problem: Problem) -> float:
    paths = run_regcore(problem)
    if problem.folds is not None:  # gaps are measured on each fold's standardised columns
        sds = (problem.X[train].std(axis=0) for train, _ in problem.folds)
        paths = [coefs * sd for coefs, sd in zip(paths, sds, strict=True)]
    return problem.worst_gap(paths)


def loosest_tolerance(peer: Peer, problem: Problem, patience: float) -> float | None:
    for tol in peer.tolerances:
        start = time.process_time()
        paths, _ = peer.run(problem, tol)
        seconds = time.process_time() - start
        if problem.worst_gap(paths) <= TARGET_GAP:
            return tol
        if seconds > patience:
            break
    return None


def measure(job: Job, rounds: int) -> list[str]:
    """One row of the table."""
    problem = build(*DATA[job.data](), L1_RATIOS[job.penalty], job.task)
    calls: dict[str, Callable[[], object]] = {"regcore": partial(run_regcore, problem)}
    patience = max(0.05, HOPELESS * fastest_ms(calls, 1)["regcore"] / 1000)
    for name, peer in PEERS.items():
        if peer.suits(problem) and (tol := loosest_tolerance(peer, problem, patience)) is not None:
            calls[name] = partial(peer.run, problem, tol)
    times = fastest_ms(calls, rounds)
    ours = times.pop("regcore")
    row = [" ".join(job), f"{ours:.2f}", f"{abs(regcore_gap(problem)):.0e}"]
    if not times:
        return [*row, "none was accurate in time", "", ""]
    best = min(times, key=times.__getitem__)
    return [*row, best, f"{times[best]:.2f}", f"{times[best] / ours:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="keep jobs with all these words, e.g. lasso path")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    jobs = [job for job in JOBS if set(arguments.words) <= set(job)]
    if not jobs or arguments.rounds < 1:
        parser.error("no job has all those words" if not jobs else "--rounds must be at least 1")
    print("| Job | regcore, ms | Its worst gap | Fastest peer | Peer, ms | Peer ÷ regcore |")
    print("|---|--:|--:|---|--:|--:|")
    with threadpool_limits(1):
        for job in jobs:
            print(f"| {' | '.join(measure(job, arguments.rounds))} |", flush=True)


if __name__ == "__main__":
    main()
