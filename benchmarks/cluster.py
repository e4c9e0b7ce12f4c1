"""Fit 10 million × 50 rows made on two workers: python -m benchmarks.cluster (Linux or macOS)"""

import resource
import sys
import time

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster

import regcore as rc
from regcore import distributed

ROWS, COLUMNS, BLOCK = 10_000_000, 50, 100_000


def peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    rng, truth = da.random.default_rng(0), np.repeat([1.0, 0.0], [10, COLUMNS - 10])
    X = rng.standard_normal((ROWS, COLUMNS), chunks=(BLOCK, -1))
    y = (X * truth).sum(axis=1) + rng.standard_normal(ROWS, chunks=BLOCK)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        print("| Method | Seconds | Certificate | Peak MB: client, workers |\n|---|--:|--:|---|")
        for method in ("moments", "consensus"):
            start = time.perf_counter()
            fit = distributed.fit(X, y, rc.Lasso(), 0.1, method=method)
            seconds, peaks = time.perf_counter() - start, [peak_mb(), *client.run(peak_mb).values()]
            memory = ", ".join(f"{peak:.0f}" for peak in peaks)
            print(f"| {method} | {seconds:.1f} | {fit.certificate.value:.0e} | {memory} |")


if __name__ == "__main__":
    main()
