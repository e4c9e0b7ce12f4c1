"""The converter's fields, which are built once. converter.py answers what they ask."""

from lessons.conventions.entry import LIBRARIES, NUMBERS
from lessons.kit import Text
from lessons.kit.markup import Html, markdown, tag


def body(t: Text) -> Html:
    options = [tag("option", t(f"libraries.{name}"), value=key) for key, name in LIBRARIES.items()]
    menus = (
        tag("label", tag("span", t(f"converter.{key}")), tag("select", options, name=key))
        for key in ("from", "to")
    )
    numbers = (
        tag(
            "label",
            tag("span", t(f"converter.{key}"), tag("code", data_part=key)),
            tag("input", type="number", name=key, min=low, max=high, step=key != "n" and "any"),
        )
        for key, (low, high, _) in NUMBERS.items()
    )
    converter = tag(
        "rl-converter",
        tag(
            "div",
            tag("div", menus, numbers, class_="rl-entry"),
            tag("div", data_part="answer", role="status"),
            tag("div", data_part="call"),
            class_="rl-box",
        ),
        tag("div", data_part="table"),
        data_script="conventions/web/converter.js",
        language=t.language,
        aria_busy="true",
    )
    return tag(
        "section",
        tag("h2", t("converter.title")),
        markdown(t("converter.intro")),
        converter,
        tag("div", markdown(t("converter.symbols")), class_="rl-small"),
        id="converter",
    )
