"""Launch to first plot, and a new solve to paint, beside an ordinary page.

python -m benchmarks.response [SLUG...]

Each scene is clicked once on a fresh server, so nothing is cached. Only those that need a new
solve count. For the ordinary page, the slider is moved by one step and released.
"""

import statistics
import sys
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts.harness import ROOT, chromium, serve, visit

BASELINE = Path(__file__).with_name("baseline.py")
TIMED = """async ([start, done]) => {
  const began = performance.now(), frame = () => new Promise(requestAnimationFrame);
  if (!(await start())) return null;
  while (!done()) await frame();
  await frame();
  return performance.now() - began;
}"""
CLICK_SCENE = f"""(index) => {{
  const busy = () => document.querySelector('[aria-busy="true"], .rl-plot > svg:empty');
  const click = () => (document.querySelectorAll(".rl-scene")[index].click(), busy());
  return ({TIMED})([click, () => !busy()]);
}}"""
AFTER_RELEASE = f"""() => {{
  const title = () => document.querySelector(".gtitle")?.textContent, before = title();
  const released = new Promise((go) => addEventListener("pointerup", go, {{ capture: true }}));
  window.timing = released.then(() => ({TIMED})([() => true, () => title() && title() !== before]));
}}"""


def launch_seconds(browser: Browser, script: Path, plot: str) -> float:
    with visit(browser, "") as visitor:
        start = time.perf_counter()
        with serve(script) as server:
            visitor.page.goto(server.url)
            visitor.page.wait_for_selector(plot, state="attached")
            return time.perf_counter() - start


def baseline_ms(browser: Browser) -> tuple[float, float]:
    with serve(BASELINE) as server, visit(browser, server.url) as visitor:
        page, times = visitor.open("").page, []
        page.wait_for_selector(".gtitle")
        track, before = page.locator('[data-testid="stSlider"]'), cpu_ms(server.pid)
        for step in range(9):
            page.evaluate(AFTER_RELEASE)
            track.click(position={"x": 100 + 40 * step, "y": 48})
            times.append(page.evaluate("window.timing"))
            visitor.settle()
        return statistics.median(times), (cpu_ms(server.pid) - before) / len(times)


def cpu_ms(pid: int) -> float:
    return 1000 * sum(psutil.Process(pid).cpu_times()[:2])


def main(slugs: list[str]) -> None:
    with chromium() as browser:
        rivals = {ROOT / "app.py": ".rl-plot path", BASELINE: ".scatterlayer path"}
        rounds = [[launch_seconds(browser, *rival) for rival in rivals.items()] for _ in range(3)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"Launch to first plot: {ours:.2f} s; the ordinary page {theirs:.2f} s")
        baseline, cpu = baseline_ms(browser)
        print(f"The ordinary page: {baseline:.0f} ms to paint, {cpu:.0f} ms of server CPU\n")
        print("| Page | To paint, ms | Median ÷ ordinary page | Server CPU, ms |")
        print("|---|---|--:|---|")
        with serve() as server, visit(browser, server.url) as visitor:
            for slug in slugs or map(slug_of, catalog.FOLDERS):
                page, times, costs = visitor.open(slug).page, [], []
                page.wait_for_timeout(1000)  # the text below the fold finishes first
                for index in range(page.locator(".rl-scene").count()):
                    before = cpu_ms(server.pid)
                    elapsed = page.evaluate(CLICK_SCENE, index)
                    visitor.settle()
                    if elapsed:
                        times.append(elapsed)
                        costs.append(cpu_ms(server.pid) - before)
                each, cost = (", ".join(f"{ms:.0f}" for ms in row) for row in (times, costs))
                print(
                    f"| {slug} | {each} | {statistics.median(times) / baseline:.2f} | {cost} |",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:])
