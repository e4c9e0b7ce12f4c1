"""Photograph a page: python -m scripts.screenshots svd-shrinkage

Writes every step and scene on a projector, one in the dark, the phone view and the text below.
"""

import re
from pathlib import Path

import click
from PIL import Image

from scripts.harness import PHONE, PROJECTOR, ROOT, Visitor, chromium, serve, visit


def _shoot(visitor: Visitor, path: Path) -> None:
    visitor.settle()
    visitor.page.screenshot(path=path, animations="disabled")
    click.echo(
        " ".join([str(path), *(f"\n  ! {f}" for f in visitor.layout_faults() + visitor.errors)])
    )
    visitor.errors.clear()


def _shoot_story(visitor: Visitor, folder: Path) -> None:
    """Each step on a projector, and all of them on phones, side by side."""
    page, phones = visitor.page, []
    for size in (PROJECTOR, PHONE):
        page.set_viewport_size(size)  # type: ignore[arg-type]
        for number, dot in enumerate(page.locator(".rl-dots button").all(), 1):
            dot.click()
            _shoot(
                visitor, path := folder / f"step{number}{'' if size is PROJECTOR else '-phone'}.png"
            )
            phones += [Image.open(path)] * (size is PHONE)
    sheet = Image.new("RGB", ((PHONE["width"] + 10) * len(phones), PHONE["height"]), "grey")
    for k, phone in enumerate(phones):
        sheet.paste(phone, (k * (PHONE["width"] + 10), 0))
    sheet.save(folder / "steps-phone.png")
    page.set_viewport_size(PROJECTOR)  # type: ignore[arg-type]


@click.command()
@click.argument("links", nargs=-1, required=True)
@click.option("--quick", is_flag=True, help="Only the link itself, on a projector.")
@click.option("--tour", is_flag=True, help="Only the scenes; for ?lang=zh and ?present=1.")
@click.option("--story", is_flag=True, help="Only the steps of the story.")
def main(links: tuple[str, ...], quick: bool, tour: bool, story: bool) -> None:
    """Each LINK is a slug, with a query if you like."""
    with serve() as server, chromium() as browser, visit(browser, server.url) as visitor:
        page = visitor.page
        for number, link in enumerate(links):
            named = re.sub(r"^(?=\?|$)", "home", link)
            folder = (
                ROOT / "screenshots" / re.sub(r"\W+", "-", named.split("?")[0] if quick else named)
            )
            page.set_viewport_size({"width": 1280, "height": 720})
            _shoot(visitor.open(link), folder / (f"link{number}.png" if quick else "opening.png"))
            if quick:
                continue
            if page.locator(".rl-telling").count():
                _shoot_story(visitor, folder)
                page.locator('[data-focus="explore"]').click()
            if story:
                continue
            for scene in range(page.locator(".rl-scene").count()):
                visitor.show_scene(scene)
                _shoot(visitor, folder / f"scene{scene + 1}.png")
            if page.locator(".rl-predict").count():
                page.locator(".rl-predict").click()
                _shoot(visitor, folder / "predict.png")
            if tour:
                continue
            page.emulate_media(color_scheme="dark")
            _shoot(visitor.open(link), folder / "dark.png")
            page.emulate_media(color_scheme="light")
            page.set_viewport_size({"width": PHONE["width"], "height": 1900})
            _shoot(visitor, folder / "phone.png")
            page.set_viewport_size({"width": 1000, "height": 2400})
            page.evaluate("document.querySelector('#snippet')?.scrollIntoView()")
            _shoot(visitor, folder / "text.png")


if __name__ == "__main__":
    main()
