"""From choosing a CSV file to its curve and its test, in Chromium: python -m benchmarks.upload

Each table gets a new server that has already shown the opening example. Last, three large
uploads are abandoned on one server, to see what it gives back.
"""

import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Locator

from scripts.harness import NUMBERS, ROOT, Server, chromium, serve, visit

COLUMNS = 50
PATIENCE = 5  # seconds until a session ends, in place of 120


def numeric(rows: int, decimals: int, two_classes: bool = False) -> pd.DataFrame:
    """Numbers from 10 to 99. Only without decimals do 500,000 rows fit the upload limit."""
    rng = np.random.default_rng(0)
    X = rng.uniform(10, 99, size=(rows, COLUMNS - 1)).round(decimals)
    y = (X[:, :5].sum(axis=1) + rng.normal(0, 50, size=rows)).round(decimals)
    frame = pd.DataFrame(X).add_prefix("factor").assign(y=y > np.median(y) if two_classes else y)
    return frame if decimals else frame.astype(int)


def survey() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    answers = rng.integers(0, 12, size=(5000, 40))
    odds = rng.normal(size=12)[answers[:, :5]].sum(axis=1) + rng.logistic(size=5000)
    frame = pd.DataFrame(np.array(list("abcdefghijkl"))[answers]).add_prefix("factor")
    return frame.assign(y=np.where(odds > np.median(odds), "Yes", "No"))


TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    "100,000 × 50": lambda: numeric(100_000, 6),
    "500,000 × 50": lambda: numeric(500_000, 0),
    "500,000 × 50, two classes": lambda: numeric(500_000, 0, two_classes=True),
    "Survey: 5,000 × 40 questions of 12 answers, two classes": survey,
}


@dataclass(frozen=True)
class Timing:
    start: float
    progress: float  # seconds from the start, like the next two
    curve: float
    test: float
    peak: float  # the server's whole memory, in MB


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 1e6


def measure(browser: Browser, server: Server, path: Path) -> Timing:
    with visit(browser, server.url) as visitor:
        page, peak = visitor.open("your-data").page, megabytes(server)

        def until(shown: Locator) -> float:
            nonlocal peak
            while not shown.count():
                if time.perf_counter() - start > 120:
                    raise TimeoutError(f"{shown} did not appear for {path.name}")
                peak = max(peak, megabytes(server))
                time.sleep(0.03)
            return time.perf_counter() - start

        curve = page.locator(NUMBERS, has_text="factor")
        busy = page.locator('[data-testid="stFileChipIconSpinner"], [class*="st-key-wait-"]')
        start = time.perf_counter()
        page.locator('input[type="file"]').set_input_files(path)
        seconds = until(busy.or_(curve)), until(curve)
        page.get_by_role("button", name="Open the test").click()
        return Timing(start, *seconds, until(page.locator(".st-key-scores")), peak)


def abandon(browser: Browser, path: Path) -> str:
    with serve(ROOT / "app.py", None, f"--server.disconnectedSessionTTL={PATIENCE}") as server:
        with visit(browser, server.url) as visitor:
            visitor.open("your-data")
        resting = megabytes(server)
        for _ in range(3):
            measure(browser, server, path)
        time.sleep(PATIENCE + 5)
        return f"At rest {resting:.0f} MB; after three have expired {megabytes(server):.0f} MB."


def main() -> None:
    print("| Table | File, MB | Progress, s | Curve, s | Test, s | Server's peak, MB |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for number, (name, make) in enumerate(TABLES.items()):
            make().to_csv(path := Path(folder) / f"{number}.csv", index=False)
            with serve() as server:
                took = measure(browser, server, path)
            seconds = f"{took.progress:.1f} | {took.curve:.1f} | {took.test:.1f}"
            size = path.stat().st_size / 1e6
            print(f"| {name} | {size:.1f} | {seconds} | {took.peak:.0f} |", flush=True)
        print(abandon(browser, Path(folder) / "1.csv"))


if __name__ == "__main__":
    main()
