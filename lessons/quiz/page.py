"""The quiz page. Its choices live in the URL, and each mode is a view that follows them."""

from collections.abc import Mapping

from lessons.kit import Text
from lessons.kit.markup import Content, Html, column, markdown, notice, tag
from lessons.kit.page import intro
from lessons.quiz.exam import FORMS, PAPERS, chapters
from lessons.quiz.review import topics
from lessons.recall.keeping import export_button, storage_html
from lessons.recall.progress import MOST_CHARACTERS
from lessons.recall.view import view_html


def body(t: Text) -> Html:
    def hint(key: str, forms: str) -> Html:
        return tag("p", t(key), class_="rl-small rl-screen-only", data_when=forms, hidden=True)

    modes: dict[str, Content] = {
        "review": [
            _choices(_select("topic", t("topic"), topics(t))),
            view_html("review", "review:{topic}", t.language),
        ],
        "exam": [
            _choices(
                _select("chapter", t("exam.chapter"), chapters(t)),
                _select("paper", t("exam.paper"), {number: number for number in PAPERS}),
                _select("form", t("exam.form"), {name: t(f"exam.forms.{name}") for name in FORMS}),
            ),
            hint("exam.share", "form screen"),
            hint("exam.print", "form sheet key"),
            view_html("exam", "exam:{chapter}:{paper}", t.language),
        ],
        "progress": [view_html("overview", "overview", t.language), _exam_date(t), _files(t)],
    }
    switch = tag(
        "div",
        (tag("button", t(f"modes.{m}"), type="button", value=m, data_choice="mode") for m in modes),
        class_="rl-buttons rl-screen-only",
        role="group",
        aria_label=t("mode"),
    )
    parts = (tag("div", part, data_when=f"mode {m}", hidden=True) for m, part in modes.items())
    return column(
        tag("div", intro(t), class_="rl-quiz-intro rl-screen-only"),
        tag(
            "rl-choices",
            switch,
            storage_html(t.language),
            parts,
            data_script="quiz/web/choices.js",
        ),
    )


def _choices(*selects: Html) -> Html:
    return tag("div", selects, class_="rl-selects rl-screen-only")


def _select(name: str, label: str, options: Mapping[str, str]) -> Html:
    listed = (tag("option", words, value=value) for value, words in options.items())
    select = tag("select", listed, data_choice=name, aria_label=label)
    return tag("label", tag("span", label), select, class_="rl-field")


def _button(label: str, does: str, class_: str | None = None) -> Html:
    return tag("button", label, type="button", data_does=does, class_=class_)


def _exam_date(t: Text) -> Html:
    field = tag("span", t("progress.exam")), tag("input", type="date")
    return tag(
        "rl-exam-date",
        tag("label", field, class_="rl-field"),
        _button(t("progress.no_exam"), "clear"),
        data_script="quiz/web/date.js",
    )


def _files(t: Text) -> Html:
    outcomes = (
        notice(
            "success" if name == "merged" else "warning",
            t(f"progress.imported.{name}"),
            data_outcome=name,
            hidden=True,
        )
        for name in t.names_under("progress.imported")
    )
    buttons = (
        export_button(t.language),
        _button(t("progress.import"), "choose"),
        _button(t("progress.anki"), "anki"),
        _button(t("progress.reset"), "reset"),
    )
    answers = (
        _button(t("progress.keep"), "keep", "rl-primary"),
        _button(t("progress.erase"), "erase"),
    )
    sure = tag("p", t("progress.sure")), tag("div", answers, class_="rl-buttons")
    return tag(
        "rl-files",
        tag("h2", t("progress.file")),
        markdown(t("progress.where")),
        tag("div", buttons, class_="rl-buttons"),
        tag("input", type="file", hidden=True),
        notice("warning", sure, data_outcome="sure", hidden=True),
        tag("div", outcomes, role="status"),
        language=t.language,
        most=MOST_CHARACTERS,
        data_script="quiz/web/files.js",
    )
