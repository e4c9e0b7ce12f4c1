"""Launch to first plot, and a click to paint, beside an ordinary page.

python -m benchmarks.response [SLUG...]

On a fresh server each scene is clicked twice, once the page has fetched ahead. Then each other
control is changed once, which needs a new solve; its time in Python alone is taken off. For the
ordinary page, the slider is moved by one step and released.
"""

import statistics
import sys
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser

from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts.harness import ROOT, Visitor, chromium, serve, visit

BASELINE = Path(__file__).with_name("baseline.py")
TIMED = """async ([start, done]) => {
  const began = performance.now(), frame = () => new Promise(requestAnimationFrame);
  await start();
  do await frame(); while (!done());
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - began;
}"""
ACT = f"""async (node) => {{
  await new Promise((go) => setTimeout(go, 100 + 17 * Math.random()));  // anywhere within a frame
  const choose = () => {{
    node.selectedIndex = (node.selectedIndex + 1) % node.length;
    node.dispatchEvent(new Event("change"));
  }};
  const ready = () => document.querySelector('rl-lab[aria-busy="false"]');
  return ({TIMED})([() => (node.matches("select") ? choose() : node.click()), ready]);
}}"""
CONTROLS = (
    '.rl-settings :is(select, input, button:not([aria-pressed="true"])):not([hidden], [hidden] *)'
)
SOLVE = "performance.getEntriesByType('resource').at(-1)?.serverTiming[0]?.duration ?? 0"
AFTER_RELEASE = f"""() => {{
  const title = () => document.querySelector(".gtitle")?.textContent, before = title();
  const released = new Promise((go) => addEventListener("pointerup", go, {{ capture: true }}));
  window.timing = released.then(() => ({TIMED})([() => {{}}, () => title() && title() !== before]));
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
        print("| Page | Scene to paint, ms | Control to paint, ms | Less the solve |")
        print("|---|---|---|---|")
        with serve() as server, visit(browser, server.url) as visitor:
            rows = {slug: clicks(visitor, slug) for slug in slugs or map(slug_of, catalog.FOLDERS)}
    rows["All: median, 95th percentile"] = [
        list(np.percentile(np.concatenate(column), [50, 95]))
        for column in zip(*rows.values(), strict=True)
    ]
    for name, row in rows.items():
        print(f"| {name} |", " | ".join(", ".join(f"{ms:.0f}" for ms in cell) for cell in row), "|")


def clicks(visitor: Visitor, slug: str) -> list[list[float]]:
    page = visitor.open(f"{slug}?story=0").page
    page.wait_for_selector("rl-lab[data-fetched]")
    scenes = [scene.evaluate(ACT) for scene in 2 * page.locator(".rl-scene").all()]
    controls, overheads = [], []
    for index in range(99):
        page.get_by_role("button", name="Reset").click()
        if index >= page.locator(CONTROLS).count():
            break
        page.evaluate("performance.clearResourceTimings()")
        controls.append(page.locator(CONTROLS).nth(index).evaluate(ACT))
        overheads.append(controls[-1] - page.evaluate(SOLVE))
    return [scenes, controls, overheads]


if __name__ == "__main__":
    main(sys.argv[1:])
