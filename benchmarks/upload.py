"""From choosing a CSV file to its validation curve, in Chromium: python -m benchmarks.upload

Each size gets a new server that has already shown the opening table. Memory is the server's
peak while it works on the file, less what it held before.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser

from scripts.harness import NUMBERS, Server, chromium, serve, visit

COLUMNS = 50


def write_table(path: Path, rows: int, decimals: int) -> None:
    """Numbers from 10 to 99. Only without decimals do five times the rows fit the upload limit."""
    rng = np.random.default_rng(0)
    X = rng.uniform(10, 99, size=(rows, COLUMNS - 1))
    y = X[:, :5].sum(axis=1) + rng.uniform(0, 100, size=rows)
    header = ",".join([*(f"factor{j}" for j in range(COLUMNS - 1)), "y"])
    np.savetxt(path, np.column_stack([X, y]), f"%.{decimals}f", ",", header=header, comments="")


def measure(browser: Browser, server: Server, path: Path) -> tuple[float, float, float]:
    """When the upload began, when the curve appeared, and the memory added in MB."""
    with visit(browser, server.url) as visitor:
        page, process = visitor.open("your-data").page, psutil.Process(server.pid)
        curve = page.locator(NUMBERS, has_text="factor0")
        before = peak = process.memory_info().rss
        start = time.perf_counter()
        page.locator('input[type="file"]').set_input_files(path)
        while not curve.count():
            if time.perf_counter() - start > 120:
                raise TimeoutError(f"no curve appeared for {path.name}")
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.03)
        return start, time.perf_counter(), (peak - before) / 1e6


def main() -> None:
    print("| Rows × columns | Decimals | File, MB | Upload to curve, s | Added memory, MB |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for rows, decimals in ((100_000, 6), (100_000, 0), (500_000, 0)):
            write_table(path := Path(folder) / f"{rows}.csv", rows, decimals)
            with serve() as server:
                start, end, memory = measure(browser, server, path)
            size = path.stat().st_size / 1e6
            figures = f"{size:.0f} | {end - start:.1f} | {memory:.0f}"
            print(f"| {rows:,} × {COLUMNS} | {decimals} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
