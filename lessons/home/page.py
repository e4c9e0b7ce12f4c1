"""The front page: a stage beside the routes, then the course by chapter."""

from lessons.bodies import link_to
from lessons.catalog import CHAPTERS, PRACTICE
from lessons.home import LAB
from lessons.home.routes import routes_html
from lessons.kit import Text
from lessons.kit.markup import Html, column, folded, joined, markdown, tag
from lessons.kit.page import intro
from lessons.kit.stage import lab_html


def body(t: Text) -> Html:
    def link(folder: str) -> Html:
        words = Text(folder, t.language)
        return tag("a", tag("b", words("name")), f" · {words('title')}", href=link_to(folder))

    chapters = (
        tag(
            "section",
            tag("h3", f"{k}. {t(f'chapters.{name}')}"),
            map(link, folders),
            class_="rl-box rl-links",
        )
        for k, (name, folders) in enumerate((CHAPTERS | {"practice": PRACTICE}).items(), 1)
    )
    credit = tag("p", t("credit"), class_="rl-small")
    convention = folded(t("notation"), tag("div", markdown(t("convention"))))
    course = column(tag("h2", t("course")), chapters, convention, credit)
    paths = f"{link_to('overfitting')}?view=diabetes"
    return joined(
        intro(t),
        routes_html(t),
        lab_html(LAB, t),
        tag("div", course, class_="rl-below"),
        tag("rl-moved", data_to=paths, data_script="home/web/moved.js"),
    )
