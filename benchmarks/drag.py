"""Updates a second and input-to-paint time during a drag: python -m benchmarks.drag [SLUG...]

The pointer moves to a new slider position on every animation frame, in each scene. An update is
a frame in which the stage's drawing changed. The time runs from the input event to the first
task after that frame's paint. The table shows each page's worst scene.
"""

import sys
from pathlib import Path

from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts.harness import STAGE, chromium, serve, visit

DRAG = Path(__file__).with_name("drag.js").read_text("utf-8")


def main(slugs: list[str]) -> None:
    print("| Page | Updates a second | Input to paint, median ms | 95th percentile |")
    print("|---|---|---|---|")
    with serve() as server, chromium() as browser, visit(browser, server.url) as visitor:
        for slug in slugs or ["", *map(slug_of, catalog.FOLDERS), "exercises", "your-data"]:
            page, runs = visitor.open(slug).page, []
            page.locator(STAGE).scroll_into_view_if_needed()
            for scene in range(page.locator(".rl-scene").count()):
                visitor.show_scene(scene)
                runs.append(page.evaluate(DRAG))
            runs = runs or [page.evaluate(DRAG)]
            rate, median, tail = zip(*runs, strict=True)
            print(
                f"| {slug or 'home'} | {min(rate):.0f} | {max(median):.1f} | {max(tail):.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
