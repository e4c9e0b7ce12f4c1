"""Five steps: download, write, check, read the solutions, and compare."""

import inspect
from urllib.parse import quote

from lessons.bodies import link_to
from lessons.exercises import LAB, TAUGHT_IN
from lessons.exercises.experiment import HOLD_OUT, ROWS, SAMPLES, TRUTH
from lessons.kit import Text
from lessons.kit.markup import Content, Html, code, column, folded, joined, markdown, tag
from lessons.kit.page import intro
from lessons.kit.stage import lab_html, snippet_html
from regcore.exercises import solutions, starter

FILE = "my_solution.py"


def body(t: Text) -> Html:
    def step(key: str, *content: Content, **fields: int) -> Html:
        text = f"{key}.text" in t and markdown(t(f"{key}.text", **fields))
        return tag("section", tag("h2", t(f"{key}.heading")), text, content, id=key)

    cards = (_card(t, name, folder) for name, folder in TAUGHT_IN.items())
    answers = (
        folded(t(f"solutions.{name}"), code(inspect.getsource(getattr(solutions, name))))
        for name in TAUGHT_IN
    )
    steps = column(
        intro(t),
        step("download", _download(t)),
        step("write", tag("div", cards, class_="rl-tasks")),
        step("check", _check(t)),
        step("solutions", answers),
        step("compare", samples=SAMPLES, rows=ROWS, p=len(TRUTH), hold_out=HOLD_OUT),
    )
    yours = column(
        markdown(t("compare.yours")),
        snippet_html(LAB),
        markdown(t("compare.questions")),
        folded(t("compare.reveal"), markdown(t("compare.answers"))),
    )
    return joined(steps, lab_html(LAB, t, clicker=False), tag("div", yours, class_="rl-below"))


def _download(t: Text) -> Html:
    file = f"data:text/x-python;charset=utf-8,{quote(inspect.getsource(starter))}"
    return tag("a", t("download.button"), href=file, download=FILE, class_="rl-button rl-primary")


def _card(t: Text, name: str, folder: str) -> Html:
    lesson = t("write.lesson", title=Text(folder, t.language)("title"))
    link = tag("a", lesson, href=link_to(folder))
    return tag("div", markdown(t(f"write.{name}")), link, class_="rl-box")


def _check(t: Text) -> Html:
    command = f"check {FILE}" + ("" if t.language == "en" else f" --lang {t.language}")
    return joined(
        code(f"regcore {command}", "text"),
        markdown(t("check.run_py")),
        code(f"python3 run.py {command}", "text"),
        markdown(t("check.judged")),
    )
