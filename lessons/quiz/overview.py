"""What is due, and mastery by lesson."""

from collections.abc import Mapping
from datetime import date

import numpy as np

from lessons import catalog
from lessons.kit import Axis, Panel, Rects, Stage, Text
from lessons.kit.markup import Html, joined, tag
from lessons.kit.stage import figure_html
from lessons.quiz.bank import bank, questions_on
from lessons.recall.keeping import backup_offer
from lessons.recall.schedule import Standing, in_study_order, standings
from lessons.recall.view import Reply, Turn


def overview(request: Turn) -> Reply:
    t, known = Text("quiz", request.language), standings(request.progress, request.today)
    html = joined(
        tag("h2", t("progress.mastery")),
        _mastery(known, t),
        tag("h2", t("progress.due")),
        _due(known, request.today, t),
        backup_offer(bank(), request.progress, request.today, t.language),
    )
    return Reply(html)


def _due(known: Mapping[str, Standing], today: date, t: Text) -> Html:
    tried = [name for name in bank() if name in known]
    due = [name for name in in_study_order(tried, known, today) if known[name].due <= today]
    if not due:
        coming = min((known[name].due for name in tried), default=None)
        return tag("p", t("progress.next", day=str(coming)) if coming else t("progress.none"))

    def row(name: str) -> Html:
        (lesson, question), standing = bank()[name], known[name]
        cells = (
            Text(lesson.folder, t.language)("name"),
            str(lesson.questions.index(question) + 1),
            standing.grade,
            f"{standing.recall:.0%}",
            str(standing.due),
        )
        return tag("tr", (tag("td", cell) for cell in cells))

    columns = ("lesson", "number", "grade", "recall", "since")
    head = tag("tr", (tag("th", t(f"progress.{name}")) for name in columns))
    return tag("table", tag("thead", head), tag("tbody", map(row, due)), tabindex=0)


def _mastery(known: Mapping[str, Standing], t: Text) -> Html:
    grades = [
        [known[q].grade if q in known else "" for q in questions_on(f)] for f in catalog.FOLDERS
    ]
    rows = [sorted(lesson, key=lambda g: g or "D") for lesson in grades]
    marks = []
    for grade, color in (("A", "truth"), ("B", "accent"), ("C", "wrong"), ("", "muted")):
        cells = [
            (x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == grade
        ]
        x, y = np.reshape(cells, (-1, 2)).T
        # Sizes differ, so that colour is not the only sign.
        half = {"A": 0.4, "B": 0.27, "C": 0.12, "": 0.4}[grade]
        name = Text("recall", t.language)(f"grades.{grade or 'new'}")
        marks.append(
            Rects(
                x + 0.05, y - half, x + 0.95, y + half, not grade, color=color, width=0.7, name=name
            )
        )
    names = [Text(folder, t.language)("name") for folder in catalog.FOLDERS]
    summary = "; ".join(
        f"{name}: {' '.join(g or '–' for g in row)}" for name, row in zip(names, rows, strict=True)
    )
    x_axis = Axis(0, max(map(len, rows)), ticks={})
    panel = Panel(t("progress.each"), summary, x_axis, Axis.of_names(names).flipped(), marks)
    return figure_html(Stage([], [panel]), t)
