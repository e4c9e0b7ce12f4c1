"""What every page has: present, share, download and language, and word of a lost server."""

from lessons.kit.markup import Html, joined, tag
from lessons.kit.text import Text
from regcore.messages import LANGUAGES

ICONS = {  # strokes on a grid of 24
    "present": "M3 4h18v12H3zM12 16v4M8 20h8",
    "share": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h2v2h2v2M20 14h.01M14 20h.01",
    "download": "M12 4v11M7 10l5 5 5-5M5 20h14",
    "language": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
}
FILES = ("html", "png", "csv")


def toolbar(t: Text) -> Html:
    def control(name: str, element: str = "button", **more: str) -> Html:
        label = t(f"toolbar.{name}")
        icon = name in ICONS and tag(
            "svg", tag("path", d=ICONS[name]), viewBox="0 0 24 24", aria_hidden="true"
        )
        return tag(element, icon, tag("span", label), data_name=name, aria_label=label, **more)

    other = next(each for each in LANGUAGES if each != t.language)
    bar = tag(
        "div",
        control("present"),
        control("share"),
        tag("details", control("download", "summary"), tag("div", map(control, FILES))),
        control("language", lang=other),
        class_="rl-toolbar",
        data_copy=t("toolbar.copy"),
        data_copied=t("toolbar.copied"),
        data_close=t("stage.close"),
    )
    return joined(bar, tag("div", t("toolbar.away"), class_="rl-away", role="status"))
