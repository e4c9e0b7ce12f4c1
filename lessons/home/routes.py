"""The three routes, with Start, and Continue for someone who returns."""

import json

from lessons.bodies import link_to
from lessons.catalog import FOLDERS, ROUTES
from lessons.kit import Text
from lessons.kit.markup import Html, tag


def routes_html(t: Text) -> Html:
    def option(name: str) -> Html:
        first, usual = link_to(ROUTES[name][0]), name == next(iter(ROUTES))
        radio = tag(
            "input", type="radio", name="route", value=name, checked=usual, data_first=first
        )
        count = sum(folder in FOLDERS for folder in ROUTES[name])
        about = tag("small", t(f"routes.{name}.about", lessons=count))
        return tag("label", radio, tag("span", tag("b", t(f"routes.{name}.name")), about))

    start = link_to(next(iter(ROUTES.values()))[0])
    names = {link_to(folder): Text(folder, t.language)("name") for folder in FOLDERS}
    return tag(
        "rl-routes",
        tag("fieldset", tag("legend", t("routes.choose")), map(option, ROUTES)),
        tag(
            "a",
            class_="rl-button rl-primary rl-continue",
            hidden=True,
            data_label=t("routes.resume"),
        ),
        tag("a", t("routes.start"), href=start, class_="rl-button rl-primary rl-start"),
        data_names=json.dumps(names, ensure_ascii=False),
        data_script="home/web/routes.js",
    )
