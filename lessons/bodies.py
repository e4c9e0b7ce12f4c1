"""Each page below its title, as HTML. It depends on the language alone."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from urllib.parse import urlencode

from lessons import catalog
from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.kit.markup import Html, tag
from lessons.kit.page import lesson_html
from lessons.recall.study import study_html


@cache
def body(folder: str, language: str) -> Html:
    """A folder's page.py gives its `body`; in a lesson, that is only what it adds to the rest."""
    t, module = Text(folder, language), f"lessons.{folder}.page"
    own = import_module(module).body(t) if find_spec(module) else Html()
    if folder not in catalog.FOLDERS:
        return own
    return lesson_html(
        catalog.lesson(folder), t, own, recall=study_html(catalog.lesson(folder), language)
    )


def link_to(folder: str) -> str:
    """Relative to the course's root, which the browser knows."""
    return "./" if folder == "home" else slug_of(folder)


@cache
def onwards(folder: str, language: str) -> Html:
    """Back and Next in the order of the menu, and on each route that passes here."""
    routes = (
        tag("template", _neighbours(("home", *pages), folder, language), data_route=name)
        for name, pages in catalog.ROUTES.items()
        if folder in pages
    )
    return tag(
        "rl-onwards",
        _neighbours(catalog.PAGES, folder, language),
        routes,
        data_lesson=folder in catalog.FOLDERS and link_to(folder),
        data_script="recall/web/place.js",
    )


def _neighbours(pages: Sequence[str], folder: str, language: str) -> Html:
    t, links, here = Text("kit", language), [], pages.index(folder)
    if here > 0:
        before = pages[here - 1]
        label = t("page.previous", title=Text(before, language)("name"))
        last = link_to(before)  # Page Up goes to its last scene
        if before in catalog.LABS:
            lab = catalog.lab(before)
            last += f"?{urlencode(lab.scene_query([*lab.scenes][-1]))}"
        links.append(tag("a", label, href=link_to(before), class_="rl-previous", data_last=last))
    for after in pages[here + 1 : here + 2]:
        label = t("page.next", title=Text(after, language)("title"))
        links.append(tag("a", label, href=link_to(after), class_="rl-next"))
    return tag("div", links, class_="rl-onwards")
