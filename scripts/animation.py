"""Film a real drag for the README: python -m scripts.animation"""

import io

import numpy as np
from PIL import Image

from scripts.harness import ROOT, STAGE, chromium, serve, visit

FRAMES, WIDTH = 26, 880


def main() -> None:
    with serve() as server, chromium() as browser, visit(browser, server.url) as visitor:
        page = visitor.open("svd-shrinkage?lam=0.002&present=1").page
        track = page.locator(f'{STAGE} input[type="range"]').bounding_box()
        if track is None:
            raise SystemExit("the slider is not on screen")
        frames = []
        for number, share in enumerate(np.linspace(0.2, 0.72, FRAMES)):
            page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
            if not number:
                page.mouse.down()
            shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            frames.append(
                shot.resize((WIDTH, WIDTH * shot.height // shot.width), Image.Resampling.LANCZOS)
            )
    palette = frames[FRAMES // 2].quantize(48)
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames + frames[-2:0:-1]
    )
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0)


if __name__ == "__main__":
    main()
