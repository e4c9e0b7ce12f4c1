"""Updates a second while a point is dragged: python -m benchmarks.points

The pointer moves on every animation frame. An update is a frame that shows a new fit from Python.
"""

from pathlib import Path

from scripts.harness import chromium, serve, visit

DRAG = Path(__file__).with_name("points.js").read_text("utf-8")
LINKS = ("", *(f"overfitting?penalty={name}" for name in ("least_squares", "ridge", "lasso")))


def main() -> None:
    print("| Page | Updates a second |\n|---|---|")
    with serve() as server, chromium() as browser, visit(browser, server.url) as visitor:
        for link in LINKS:
            page = visitor.open(link).page
            page.wait_for_selector("rl-lab[data-fetched]")
            box = page.get_by_test_id("stage-point").nth(7).bounding_box()
            assert box
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            print(f"| {link or 'home'} | {page.evaluate(DRAG, [x, y]):.0f} |", flush=True)
            page.mouse.up()


if __name__ == "__main__":
    main()
